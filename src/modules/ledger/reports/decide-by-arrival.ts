import {
  type Accepted,
  reverts,
  sameBlock,
  type Statement,
  type ReportDecision,
  withStatement,
} from './statement';

/**
 * Decides on a report with no sequence, which may be new, late or a repeat. The report is refused if that cannot be
 * told and the answer would change what the customer is owed.
 */
export function decideByArrival(
  known: readonly Statement[],
  live: Statement | undefined,
  report: Statement,
): ReportDecision {
  // A revert with no hash may have meant the confirmed block. A sighting, or the revert of another block, would then
  // be the news that it is gone, and may as well be a repeat.
  const isContested =
    live?.status === 'CONFIRMED' &&
    known.some((each) => each.isContested && each.blockHeight === live.blockHeight);
  if (
    isContested &&
    (report.status === 'SEEN' || (report.status === 'REVERTED' && !sameBlock(live, report)))
  ) {
    return {
      refusal: 'is needed to tell whether the confirmed block of this transfer was reverted',
      statements: withStatement(known, report),
    };
  }

  if (report.status === 'SEEN') return decideSighting(known, live, report);
  if (report.status === 'CONFIRMED') return decideConfirmation(known, live, report);
  return decideRevert(known, live, report);
}

function decideSighting(
  known: readonly Statement[],
  live: Statement | undefined,
  report: Statement,
): Accepted {
  const statements = withStatement(known, report);
  const isNewBlock = !known.some((each) => sameBlock(each, report));
  const tellsMore = live?.status === 'SEEN' && live.blockHash === null && !wasReverted(known, report);
  // Another block may be an old one, so the live row stands until that block is confirmed.
  if (live && !tellsMore) return { statements, current: live };
  if (live)
    return { statements: withStatement(withoutStandIn(known, live, report), report), current: report };
  return { statements, current: isNewBlock ? report : undefined };
}

function decideConfirmation(
  known: readonly Statement[],
  live: Statement | undefined,
  report: Statement,
): ReportDecision {
  const isInLiveBlock = live !== undefined && sameBlock(live, report);
  const isRepeat = isInLiveBlock && live.status === 'CONFIRMED';
  if (!isRepeat && wasReverted(known, report))
    return {
      refusal: 'is needed to tell whether this confirmation came before or after the revert of its block',
    };

  const statements = withStatement(withoutStandIn(known, live, report), report);
  if (isInLiveBlock || live?.status !== 'CONFIRMED') return { statements, current: report };
  // A late SEEN may carry today's count of confirmations, so it waits for the revert of the block that was confirmed.
  if (report.confirmedByCount && !live.confirmedByCount)
    return { statements: withStatement(known, report), current: live };
  // The block that is given up counts as reverted, so that a repeat of its confirmation cannot bring it back.
  return { statements: withRevert(statements, live), current: report };
}

function decideRevert(
  known: readonly Statement[],
  live: Statement | undefined,
  report: Statement,
): ReportDecision {
  if (!live || !reverts(report, live, known))
    return { statements: withStatement(known, report), current: live };

  const isExact = report.blockHash !== null && report.blockHash === live.blockHash;
  const fitsAnotherBlock = known.some(
    (each) => sameBlock(each, report) && (each.status === 'REVERTED' || !sameBlock(each, live)),
  );
  if (!isExact && fitsAnotherBlock) {
    return {
      refusal: 'or blockHash is needed to tell which of the blocks at this height is reverted',
      statements: known.map((each) => (sameBlock(each, live) ? { ...each, isContested: true } : each)),
    };
  }

  const applied = isExact
    ? report
    : { ...report, blockHash: report.blockHash ?? live.blockHash, isContested: report.blockHash === null };
  const statements = withRevert(withStatement(known, applied), live);
  const waiting = statements.findLast(
    (each) => each.status === 'CONFIRMED' && !wasReverted(statements, each),
  );
  return { statements, current: waiting };
}

function wasReverted(known: readonly Statement[], block: Statement): boolean {
  return known.some((each) => each.status === 'REVERTED' && sameBlock(each, block));
}

function withRevert(known: readonly Statement[], live: Statement): Statement[] {
  return withStatement(known, { ...live, status: 'REVERTED' });
}

/** A sighting with no hash only stood in for the block whose hash has now come. */
function withoutStandIn(
  known: readonly Statement[],
  live: Statement | undefined,
  report: Statement,
): readonly Statement[] {
  if (live?.blockHash !== null || report.blockHash === null) return known;
  return known.filter((each) => each.status !== 'SEEN' || each.blockHash !== null || !sameBlock(each, live));
}
