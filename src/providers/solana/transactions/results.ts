import type { LookUpResult } from '../../transactions/transaction-reader';

export const ABSENT = { kind: 'absent', sent: null } as const;
export const WAITING: LookUpResult = { ...ABSENT, isWaiting: true };

export function minedIn(slot: number, final = true): LookUpResult {
  return { kind: 'mined', blockHeight: slot, blockHash: null, final, sent: null };
}
