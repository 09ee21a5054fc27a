import type { Random, World } from '../random';

const LIES = ['invented transaction', 'altered amount', 'hidden transaction'] as const;

/** How lies are written in one chain's transactions. */
export interface Forgery<Transaction> {
  idOf(transaction: Transaction): string;
  /** A stranger's payment to a customer. */
  invented(random: Random): Transaction;
  altered(transaction: Transaction): Transaction;
  /** What is left of it. A customer's fee stays, since only one endpoint is asked for fees. */
  hidden(transaction: Transaction): Transaction[];
}

/** Decides what an endpoint lies about. That follows from the seed and the subject, so it keeps to its story. */
export class Liar {
  /** While it is false, the endpoint tells the truth. */
  isLying = false;
  private readonly announced = new Set<string>();
  private readonly stories = new Map<string, boolean>();

  constructor(readonly world: World) {}

  /** Notes a transfer that the service has told its webhook of. */
  overhear({ type, data }: { type: string; data: Record<string, unknown> }): void {
    if (type.startsWith('transfer.'))
      this.announced.add([data.blockHeight, data.blockHash, data.txHash].join());
  }

  tells(lie: string, subject: string, probability: number): boolean {
    if (!this.isLying) return false;
    const { faults, stream } = this.world;
    const story = `${lie} ${subject}`;
    if (!this.stories.has(story)) this.stories.set(story, faults.fires(lie, stream(story), probability));
    return this.stories.get(story)!;
  }

  /**
   * A block's transactions as the liar shows them. What is hidden from a block's only read is not promised to be found,
   * so a transaction is hidden only if the service has seen it, or will read the block again.
   */
  retell<Transaction>(
    block: { height: number; hash: string | null; isReadAgain: boolean },
    transactions: Transaction[],
    forgery: Forgery<Transaction>,
  ): Transaction[] {
    return transactions.flatMap((transaction) => {
      const place = [block.height, block.hash, forgery.idOf(transaction)].join();
      const mayHide = block.isReadAgain || this.announced.has(place);
      switch (LIES.find((lie) => (lie !== 'hidden transaction' || mayHide) && this.tells(lie, place, 0.12))) {
        case 'invented transaction':
          return [forgery.invented(this.world.stream(`invention ${place}`)), transaction];
        case 'altered amount':
          return [forgery.altered(transaction)];
        case 'hidden transaction':
          return forgery.hidden(transaction);
        default:
          return [transaction];
      }
    });
  }
}
