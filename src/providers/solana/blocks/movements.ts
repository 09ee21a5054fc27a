import type { Asset, Entry, Posting } from '../../../domain';
import type { PageGap } from '../../range-request';
import type { MinedTransaction } from '../node/solana-node';
import { isAddress } from '../solana-spelling';
import { associatedAccount, TOKEN_PROGRAMS } from '../state/associated-account';
import { type Change, changesOf, ownerlessMints } from './changes';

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
    return [...new Set(ownerlessMints(transaction))].flatMap((mint) => this.assets.get(mint) ?? []);
  }

  /** All that a page has of these transactions, which lie in its range. */
  async inPage(
    transactions: MinedTransaction[],
  ): Promise<{ entries: Entry[]; postings: Posting[]; gaps: PageGap[] }> {
    const entries: Entry[] = [];
    for (const mined of transactions) entries.push(...(await this.of(mined)).entries);
    const gaps = new Map<string, PageGap>();
    for (const mined of transactions) {
      for (const { id: assetId, symbol } of this.unreadable(mined)) {
        const reason = `Blocks this old do not name the owners of ${symbol}'s accounts.`;
        gaps.set(`${mined.slot} ${assetId}`, { fromBlock: mined.slot, toBlock: mined.slot, assetId, reason });
      }
    }
    return { entries, postings: transactions.flatMap((mined) => this.fees(mined)), gaps: [...gaps.values()] };
  }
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
