import type { VNode } from 'preact';
import type { Reconciliation } from '../api/types';
import { Badge } from '../ui/values';

export function openDifferences({ differing, accepted }: Reconciliation): number {
  return differing - accepted;
}

export function ReconciliationStatus({ of }: { of: Reconciliation }): VNode {
  return <Badge status={of.status === 'DIFFERS' && openDifferences(of) === 0 ? 'ACCEPTED' : of.status} />;
}
