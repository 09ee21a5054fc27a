/** A number of confirmations, where the head block has one, or a block tag. */
export type Finality = number | 'safe' | 'finalized';

/**
 * How a chain's transfers reach us: we read all of its `blocks`, we fetch `reports` for one address at a time,
 * or another system has `pushed` them.
 */
export const TRANSFER_SOURCES = ['blocks', 'reports', 'pushed'] as const;
export type TransferSource = (typeof TRANSFER_SOURCES)[number];

/** What the service has to know about a kind of chain. Code asks for these traits, and never for a family's name. */
export interface FamilyTraits {
  source: TransferSource;
  /** Families with the same value spell addresses and number transfers alike, so a chain may move between them. */
  storedAs: string;
  /** Whether a block that we have read can be replaced. If not, no hashes are compared, and each block is final. */
  canFork: boolean;
  /** Whether customers can share an address, and be told apart by a payment's memo. */
  hasMemos: boolean;
  /** Whether a transaction spends inputs, which pay its fee too, so that no address needs a top-up. */
  hasInputs?: boolean;
  /** Whether a replica is unready while such a chain is down, unless the chain's settings say otherwise. */
  requiredByDefault: boolean;
  /** Whether a refused API key stops a start in production even if the chain is not required. */
  rejectedKeyStopsStart?: boolean;
  /** A field of `/health/ready` that sums up all chains of this family. */
  readinessField?: string;
  /** The family's own word in messages, if it is not "blocks". */
  wordForBlocks?: string;
}

export interface AssetConfig {
  symbol: string;
  /** How the chain itself names the asset. Null where it needs no name, as for most native coins. */
  contract: string | null;
  native: boolean;
  decimals: number;
  enabled: boolean;
  /** False trusts the configured `decimals` without asking the chain. */
  checkDecimals?: boolean;
  /** The asset's transfers in earlier blocks are historical. */
  fromBlock?: number;
  /** An amount in the asset's units. A smaller incoming transfer is stored, and not announced. */
  minAmount?: string | null;
  /** An amount in the asset's units. A deposit of this much or more waits for a review. */
  reviewFrom?: string | null;
  large?: LargeAmounts | null;
  /** Whether owners make and redeem the asset with no `Transfer`, as with WETH. */
  wrapped?: boolean;
  /** The asset's full name, which reading a balance needs where `contract` is only a hash of it. */
  fullName?: string | null;
}

/** From an amount on, in the asset's units, a transfer also waits for this many confirmations. */
export interface LargeAmounts {
  from: string;
  confirmations: number;
}

export interface ChainConfig {
  id: string;
  /** The name of the chain's family. */
  provider: string;
  traits: FamilyTraits;
  /** The endpoints' URLs, which are secret, like `headers`. */
  rpc: string[];
  headers: Record<string, string>;
  /** What tells this network from others of its family. Null where transfers are reported or pushed. */
  network: string | null;
  finality: Finality;
  /** How many endpoints must agree before anything is final. */
  quorum: number;
  pollIntervalMs: number;
  stallAfterMs: number;
  /** How often each address's reports are fetched automatically. Null for never. */
  syncEveryMs: number | null;
  /** How often balances are compared with the chain automatically. Null for never. */
  reconcileEveryMs: number | null;
  required: boolean;
  rateLimit: number | null;
  autoWatch: boolean;
  /** A token that moves the coin's own balance, as on Celo. Each of the two assets has a part of its transfers. */
  coinContract?: string;
  /** On a chain that we do not read, the symbols of the assets in which addresses pay fees, if we are told. */
  feeAssets?: string[];
  assets: AssetConfig[];
}

/** Whether the follower reads the chain, block by block and for all addresses at once. */
export function isFollowed({ traits }: Pick<ChainConfig, 'traits'>): boolean {
  return traits.source === 'blocks';
}

/** Whether the chain has a provider to call, which a push chain does not. */
export function hasProvider({ traits }: Pick<ChainConfig, 'traits'>): boolean {
  return traits.source !== 'pushed';
}

export function wordForBlocks(chain: ChainConfig | undefined): string {
  return chain?.traits.wordForBlocks ?? 'blocks';
}
