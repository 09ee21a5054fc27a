import type { VNode } from 'preact';
import type { Run } from '../api/types';
import { Badge } from '../ui/values';

/** The API calls a run that left addresses out a success, which a user would take for "all were read". */
export function RunStatus({ run: { status, progress } }: { run: Run }): VNode {
  if (status !== 'SUCCEEDED' || progress.skipped === 0) return <Badge status={status} />;
  return <Badge status={progress.done === 0 ? 'SKIPPED' : 'PARTLY_SKIPPED'} />;
}
