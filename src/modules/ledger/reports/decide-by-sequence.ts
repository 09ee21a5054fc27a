import { reverts, sameBlock, type Statement, type ReportDecision, withStatement } from './statement';

/**
 * Decides on a report that has a sequence. Where the transfer is depends only on which reports have come, and not on
 * their order: it is in the block of the newest one that is no revert, unless a still newer one reverts that block.
 */
export function decideBySequence(
  known: readonly Statement[],
  live: Statement | undefined,
  report: Statement,
): ReportDecision {
  if (known.some((each) => each.sequence === report.sequence && contradict(each, report)))
    return { refusal: 'was given before to another change of this transfer' };

  const statements = withStatement(known, report);
  const numbered = statements.filter(({ sequence }) => sequence !== null);
  const sightings = statements.filter(({ status }) => status !== 'REVERTED');
  const newest =
    sightings
      .filter(({ sequence }) => sequence !== null)
      .sort(byAge)
      .at(-1) ?? live;
  if (!newest) return { statements, current: undefined };

  // A source that has just begun to number its reports may start with old ones, which must not undo a confirmation.
  if (live?.status === 'CONFIRMED' && numbered.every(({ status }) => status === 'SEEN'))
    return { statements, current: live };

  const isReverted = numbered.some(
    (each) => each.status === 'REVERTED' && order(each) > order(newest) && reverts(each, newest, sightings),
  );
  return { statements, current: isReverted ? undefined : newest };
}

/** One number may cover a block from `SEEN` to `CONFIRMED`, or a move: one block's revert and another's sighting. */
function contradict(a: Statement, b: Statement): boolean {
  if (a.status !== 'REVERTED' && b.status !== 'REVERTED') return !sameBlock(a, b);
  return a.status !== b.status && sameBlock(a, b);
}

function order({ sequence }: Statement): number {
  return sequence ?? -1;
}

function byAge(a: Statement, b: Statement): number {
  return order(a) - order(b) || Number(a.status === 'CONFIRMED') - Number(b.status === 'CONFIRMED');
}
