import type { Chain } from '../../../domain';
import { type Dispute, type Evidence, type StoredAnswers, storedAnswers } from '../../chains';
import { outvoted, type Votes } from './decision';

/** What the endpoints say of a transfer that stays disputed. */
export interface OpenDispute {
  transferId: string | null;
  evidence: Evidence;
  answers: StoredAnswers;
}

/** A transfer that is not stored yet has no `id`. */
interface Subject {
  id?: string;
  txHash: string;
}

type Sides = Pick<Votes, 'agreeing' | 'contradicting' | 'listedBy'>;

/** The disputes that one commit comes upon. */
export class DisputeLog {
  /** The disputes to announce. */
  readonly raised: Dispute[] = [];
  readonly open: OpenDispute[] = [];
  /** The endpoints that a majority has contradicted. */
  readonly outvoted = new Set<number>();
  private unnamed: { transferId?: string | null }[] = [];

  constructor(private readonly chain: Chain) {}

  /** `reporters` are shown as agreeing, and have no vote. */
  noteVotes({ id, txHash }: Subject, sides: Sides, wasAnnounced: boolean, reporters = sides.listedBy): void {
    const { contradicting } = sides;
    if (contradicting.length === 0) return;
    for (const endpoint of outvoted(sides)) this.outvoted.add(endpoint);
    if (wasAnnounced) return;
    const agreeing = [...new Set([...reporters, ...sides.agreeing])].sort((a, b) => a - b);
    this.add(this.raised, {
      chainId: this.chain.id,
      txHash,
      transferId: id ?? null,
      agreeing,
      contradicting,
    });
  }

  /** `amounts` has what each endpoint shows in the transfer's place. */
  keepOpen({ id }: Subject, evidence: Evidence, sides: Sides, amounts?: Map<number, bigint>): void {
    this.add(this.open, {
      transferId: id ?? null,
      evidence,
      answers: storedAnswers(this.chain.config, sides, amounts),
    });
  }

  /** Call before the disputes of each transfer that is not stored yet, and `name` if it then is. */
  beginUnnamed(): void {
    if (this.unnamed.length > 0) this.unnamed = [];
  }

  name(transferId: string): void {
    for (const each of this.unnamed) each.transferId = transferId;
  }

  private add<Item extends { transferId?: string | null }>(list: Item[], item: Item): void {
    list.push(item);
    if (item.transferId === null) this.unnamed.push(item);
  }
}
