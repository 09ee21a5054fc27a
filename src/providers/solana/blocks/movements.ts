import type { Asset, Entry, Posting } from '../../../domain';
import type { PageGap } from '../../range-request';
import type { MinedTransaction } from '../node/solana-node';
import { isAddress } from '../solana-spelling';
import { associatedAccount, TOKEN_PROGRAMS } from '../state/associated-account';
import type { SlotsRead } from './block-read';
import { type Change, changesOf, ownerlessMints } from './changes';

const NO_OUTCOME = 'Provider does not tell what became of a transaction. Add an endpoint that does.';

export class Movements {
  /** By mint, and the coin under null. */
  private readonly assets: Map<string | null, Asset>;

  constructor(
    assets: Asset[],
    readonly isWanted: (address: string) => boolean = () => true,
  ) {
    this.assets = new Map(assets.map((asset) => [asset.contract, asset]));
  }

  has(mint: string | null): boolean {
    return this.assets.has(mint);
  }

  /** One entry for each address and asset. `elsewhere` is what owners gained or lost outside their associated accounts. */
  async of(mined: MinedTransaction): Promise<{ entries: Entry[]; elsewhere: Entry[] }> {
    const [entries, elsewhere]: [Entry[], Entry[]] = [[], []];
    const unreadable = this.unreadable(mined);
    for (const change of changesOf(mined.transaction)) {
      const { address, amount, token, counterparty } = change;
      const asset = this.assets.get(token?.mint ?? null);
      if (!asset || unreadable.includes(asset) || !this.isWanted(address)) continue;
      ((await isAtOwnAccount(change)) ? entries : elsewhere).push({
        ...placeOf(mined),
        asset,
        address,
        direction: amount > 0n ? 'INBOUND' : 'OUTBOUND',
        eventIndex: 0,
        amount: amount > 0n ? amount : -amount,
        counterparty,
        memo: null,
      });
    }
    return { entries, elsewhere };
  }

  /** A transaction that fails pays its fee too. */
  fees(mined: MinedTransaction): Posting[] {
    const {
      keys: [address = ''],
      fee,
    } = mined.transaction;
    const asset = this.assets.get(null);
    return asset && fee > 0n && this.isWanted(address)
      ? [{ ...placeOf(mined), kind: 'FEE', asset, address, amount: -fee }]
      : [];
  }

  /** The assets of which the transaction may have moved more than it shows. */
  unreadable({ transaction }: MinedTransaction): Asset[] {
    if (!transaction.lacksTokens)
      return [...new Set(ownerlessMints(transaction))].flatMap((mint) => this.assets.get(mint) ?? []);
    // SOL is in doubt too, since rent or wrapped SOL that returns to a wallet would pass for a deposit.
    const movesOurCoins = changesOf(transaction).some(({ address }) => this.isWanted(address));
    return [...this.assets.values()].filter(({ native }) => !native || movesOurCoins);
  }

  /** All that a page has of what was read of its range. */
  async inPage({
    transactions,
    unclearSlots = [],
  }: SlotsRead): Promise<{ entries: Entry[]; postings: Posting[]; gaps: PageGap[] }> {
    const entries: Entry[] = [];
    for (const mined of transactions) entries.push(...(await this.of(mined)).entries);
    const gaps = new Map<string, PageGap>();
    const addGaps = (slot: number, assets: Iterable<Asset>, reason: string): void => {
      for (const { id: assetId } of assets)
        gaps.set(`${slot} ${assetId}`, { fromBlock: slot, toBlock: slot, assetId, reason });
    };
    for (const mined of transactions) addGaps(mined.slot, this.unreadable(mined), whyUnreadable(mined));
    for (const slot of unclearSlots) addGaps(slot, this.assets.values(), NO_OUTCOME);
    return { entries, postings: transactions.flatMap((mined) => this.fees(mined)), gaps: [...gaps.values()] };
  }
}

export function whyUnreadable({ transaction }: MinedTransaction): string {
  return transaction.lacksTokens
    ? "Provider lacks a transaction's token balances. Add an endpoint that has them."
    : 'Blocks this old do not name the owners of token accounts.';
}

/** Only the associated token account counts: anybody can hand a customer another one, and keep the right to close it. */
async function isAtOwnAccount({ address, token }: Change): Promise<boolean> {
  if (!token) return true;
  if (!isAddress(address)) return false;
  for (const program of TOKEN_PROGRAMS.filter((each) => each === (token.program ?? each)))
    if ((await associatedAccount(address, program, token.mint)) === token.account) return true;
  return false;
}

function placeOf({
  transaction,
  slot,
  blockTime,
}: MinedTransaction): Pick<Entry, 'txHash' | 'blockHeight' | 'blockHash' | 'blockTimeMs'> {
  return {
    txHash: transaction.signature,
    blockHeight: slot,
    blockHash: null,
    blockTimeMs: (blockTime ?? 0) * 1000,
  };
}
