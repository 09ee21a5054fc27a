import { InconsistentError, ProviderError, RefusalError } from '../../provider-error';
import { AnswerTooLargeError } from '../../transport/http-answer';

/** What nodes prune. One that lacks it for a block usually lacks it for all older ones too. */
export type Pruned = 'blocks' | 'receipts' | 'state';

interface Finding {
  /** Null if the trouble is with this block alone. */
  lacks: Pruned | null;
  /** The answer shows that the node has the block, so lag cannot explain it. */
  hasBlock?: boolean;
  /** A sentence for the error, which a gap's reason leaves out. */
  detail?: string;
}

const REMEDIES: Record<Pruned, string> = {
  blocks: 'Add an endpoint that keeps older blocks.',
  receipts: 'Add an endpoint that keeps older receipts.',
  state: 'Add an archive node that can trace.',
};

/** A node that works cannot serve one block. The block becomes a gap unless that is lag, or another endpoint can. */
export class UnreadableError extends InconsistentError {
  readonly lacks: Pruned | null;
  readonly hasBlock: boolean;
  readonly reason: string;

  constructor(
    readonly height: number,
    cause: string,
    { lacks, hasBlock = false, detail }: Finding,
  ) {
    super(detail ? `${cause} ${detail}` : cause);
    this.lacks = lacks;
    this.hasBlock = hasBlock;
    this.reason = `${cause} ${lacks ? REMEDIES[lacks] : 'Add an endpoint of another provider or client.'}`;
  }
}

export function missingBlock(height: number): UnreadableError {
  return new UnreadableError(height, `Provider lacks block ${height}.`, { lacks: 'blocks' });
}

export function missingReceipts(height: number, detail?: string): UnreadableError {
  const cause = `Block ${height} cannot be read: this node keeps no receipts for it.`;
  return new UnreadableError(height, cause, { lacks: 'receipts', detail });
}

export function malformedTransfer(height: number): UnreadableError {
  const cause = `Block ${height} cannot be read: this node gives one of its Transfer logs in an unknown form.`;
  return new UnreadableError(height, cause, { lacks: null, hasBlock: true });
}

export function malformedReceipt(height: number): UnreadableError {
  const cause = `Block ${height} cannot be read: this node gives one of its receipts in an unknown form.`;
  return new UnreadableError(height, cause, { lacks: null, hasBlock: true });
}

/** The block's header shows that it has `what`, and the node has sent none. */
export function incompleteBlock(height: number, what: string): UnreadableError {
  const cause = `Block ${height} cannot be read: this node leaves out its ${what}.`;
  return new UnreadableError(height, cause, { lacks: null, hasBlock: true });
}

export function conflictingBlock(height: number): InconsistentError {
  return new InconsistentError(`Provider gave two versions of block ${height}.`);
}

export function isTooLarge(answer: unknown): boolean {
  return (
    answer instanceof AnswerTooLargeError ||
    (answer instanceof RefusalError && answer.says(/too (large|big)|size (limit|exceed)/i) !== null)
  );
}

/** Whether a call was refused because the contract itself failed. */
export function hasContractFailed(refusal: RefusalError): boolean {
  return refusal.says(/revert|invalid (opcode|jump)|EVM error|VM (exception|execution)|out of gas/i) !== null;
}

const PASSING_TROUBLE = /time.?out|timed out|deadline|try again|busy|overload|temporar|healthy|upstream/i;

/** Throws a refusal that tells of an outage or a timeout, since that says nothing about what the node keeps. */
export function throwIfOutage(answer: unknown): void {
  if (!(answer instanceof RefusalError) || isTooLarge(answer)) return;
  if (answer.rpcCode === undefined || answer.says(PASSING_TROUBLE)) throw answer;
}

/** Whether an answer is a failure that is likely to pass. A refusal is one only if its words say so. */
export function isPassingTrouble(answer: unknown): boolean {
  if (answer instanceof RefusalError) return !isTooLarge(answer) && answer.says(PASSING_TROUBLE) !== null;
  return answer instanceof ProviderError && ['retryable', 'throttled'].includes(answer.kind);
}

/** For `catch`: gives a refusal as a value, and throws all else. */
export function asRefusal(error: unknown): RefusalError {
  if (error instanceof RefusalError) return error;
  throw error;
}
