import { type Asset, type Entry, netPostings, type Payment, type Posting } from '../../../domain';
import type { PageGap } from '../../range-request';
import { numberedEntries } from '../../reading/numbered-entries';
import type { Header } from '../node/wire';
import { addressOf, digitsOf, hexOf } from '../tron-spelling';
import type { Transaction } from './transaction';

type Place = Omit<Header, 'parentHash'>;

export class Movements {
  /** By a contract's digits, and the coin under null. */
  private readonly assets: Map<string | null, Asset>;

  constructor(
    assets: Asset[],
    private readonly withInternal: boolean,
    private readonly isWanted?: (address: string) => boolean,
  ) {
    this.assets = new Map(assets.map((asset) => [asset.contract && digitsOf(hexOf(asset.contract)), asset]));
  }

  /** Amounts of zero are among them. */
  payments({ id, moves }: Transaction, block: Place): Payment[] {
    return moves.flatMap(({ contract, from, to, amount, isInternal }) => {
      const asset = this.assets.get(contract);
      if (!asset || (isInternal && !this.withInternal)) return [];
      const parties = { from: from && addressOf(from), to: to && addressOf(to) };
      return { ...placed(id, block), ...parties, asset, amount, memo: null, needsTrace: isInternal };
    });
  }

  entries(transaction: Transaction, block: Place): Entry[] {
    const payments = this.payments(transaction, block).filter(({ amount }) => amount > 0n);
    return numberedEntries(payments, 0, this.isWanted);
  }

  fees({ id, sender, fee }: Transaction, block: Place): Posting[] {
    const asset = this.assets.get(null);
    if (!asset || sender === null || fee === 0n) return [];
    const address = addressOf(sender);
    if (this.isWanted?.(address) === false) return [];
    return [{ ...placed(id, block), kind: 'FEE', asset, address, amount: -fee }];
  }

  /** `tradesTrx` is asked only about the trades of wanted addresses. */
  async protocolChanges(
    { id, changes }: Transaction,
    block: Place,
    tradesTrx: (exchangeId: number) => Promise<boolean>,
  ): Promise<Posting[]> {
    const asset = this.assets.get(null);
    if (!asset) return [];
    const postings: Posting[] = [];
    for (const { amount, isInternal, exchangeId, ...change } of changes) {
      const address = addressOf(change.address);
      if ((isInternal && !this.withInternal) || this.isWanted?.(address) === false) continue;
      if (exchangeId === undefined || (await tradesTrx(exchangeId)))
        postings.push({ ...placed(id, block), kind: 'PROTOCOL', asset, address, amount });
    }
    return netPostings(postings);
  }

  /** The assets of which the transaction may have moved more than it shows. */
  unreadable({ oddTokens }: Transaction): Asset[] {
    return [...new Set(oddTokens)].flatMap((contract) => this.assets.get(contract) ?? []);
  }

  gaps(transactions: Transaction[], { height }: Place): PageGap[] {
    return [...new Set(transactions.flatMap((each) => this.unreadable(each)))].map(({ id, symbol }) => ({
      fromBlock: height,
      toBlock: height,
      assetId: id,
      reason: `${symbol} logged a Transfer that does not name both parties and an amount. Look at that block by hand.`,
    }));
  }
}

export function placed(
  txHash: string,
  block: Place,
): Pick<Payment, 'txHash' | 'blockHeight' | 'blockHash' | 'blockTimeMs'> {
  return { txHash, blockHeight: block.height, blockHash: block.hash, blockTimeMs: block.timeMs };
}
