import type { Chain } from '../../../domain';
import type { Transaction } from '../../../platform/database';
import type { BalanceReader, Call } from '../../../providers';
import type { LedgerWriter } from '../../ledger';
import type { Progress, ReconciliationState, Stage } from '../reconciliation';

export const ITEMS_AT_ONCE = 5000;

export type Change = Partial<Omit<ReconciliationState, 'id' | 'progress'>> & { progress?: Partial<Progress> };

/** One step of one reconciliation. A step ends with a commit, which stores its work together with its progress. */
export interface Step<Name extends Stage['name']> {
  state: ReconciliationState;
  progress: Progress;
  stage: Extract<Stage, { name: Name }>;
  chain: Chain;
  balances: BalanceReader;
  call: Call;
  draining: AbortSignal;
  commit: (work: (tx: Transaction) => Promise<Change>) => Promise<void>;
  /** Commits a change to the books under the chain's lock. Throws if the chain has changed since the step began. */
  commitToLedger: (work: (writer: LedgerWriter) => Promise<Change>) => Promise<void>;
}
