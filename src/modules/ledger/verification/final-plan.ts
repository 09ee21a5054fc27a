import {
  type Chain,
  type Counted,
  counted,
  cursorsOf,
  type QuorumRule,
  quorumRuleOf,
  isSamePlacement,
  leavesOut,
  groupBy,
  type Movement,
  placementKey,
  movementKey,
  type RevertReason,
  type StoringPurpose,
} from '../../../domain';
import type { Gap } from '../../chains';
import { isAnnounced } from '../announcing/announcement-rule';
import { IngestPlan } from '../ingestion/ingest-plan';
import { liveByPlacement, movementOf } from '../ingestion/match-rows';
import type { Observation } from '../ingestion/observation';
import type { Owners } from '../ingestion/owners';
import type { TransferRow } from '../ingestion/transfer-plan';
import { type BalanceHold, BalanceHolds } from './balance-holds';
import type { CheckResults } from './check-results';
import { DisputeLog } from './dispute-log';
import { NO_VOTES, type Decision, decide, type Votes } from './decision';
import { originsIn } from './origins';
import { VerifiedFields } from './verified-fields';

/** Works out what final blocks do to the stored rows: confirms only what the checks support, and holds the rest. */
export class FinalPlan extends IngestPlan {
  /** Blocks to read again, since a transfer in them could be neither stored nor dropped. */
  readonly postponed: Gap[] = [];
  readonly disputes: DisputeLog;
  private readonly quorumRule: QuorumRule;
  private readonly verified: VerifiedFields;
  private readonly balanceHolds: BalanceHolds;
  /** The checked rows that nobody has heard of as confirmed before. */
  private readonly undecided: TransferRow[] = [];

  constructor(
    chain: Chain,
    stored: TransferRow[],
    private readonly results: CheckResults,
    private readonly owners: Owners,
    private readonly purpose: StoringPurpose,
  ) {
    super(chain, stored);
    this.quorumRule = quorumRuleOf(chain.config);
    this.disputes = new DisputeLog(chain);
    this.balanceHolds = new BalanceHolds(results, stored, this.disputes);
    this.verified = new VerifiedFields(chain, results, owners);
  }

  /** Confirms, holds or reverts the stored rows that were checked. Call before `applyAll`. */
  decideRows(): void {
    const checked = new Set(this.results.rows.map(({ id }) => id));
    for (const rows of liveByPlacement(this.stored).values()) {
      // Among equal rows the confirmed ones come first, so that one too many is a later one.
      rows.sort((a, b) => Number(b.wasConfirmed) - Number(a.wasConfirmed) || a.eventIndex - b.eventIndex);
      for (const [index, movement] of counted(rows.map(movementOf)).entries()) {
        const row = rows[index] as TransferRow;
        if (checked.has(row.id))
          this.decideRow(row, this.results.checkOf(row)?.votesOn(movement) ?? NO_VOTES);
      }
    }
    for (const row of this.balanceHolds.stillHeld) {
      const hold = this.balanceHolds.of(row.assetId, row, []);
      if (row.status === 'SEEN') this.decideSeen(row, this.verified.withStatus({}, row.assetId, row, hold));
      else this.decideConfirmed(row, hold);
    }
  }

  /** Confirms the transfers that needed more confirmations, and have them by now. They were verified when they became final. */
  releaseDeepEnough(): void {
    for (const row of this.stored) {
      if (
        row.hold === 'AWAITING_CONFIRMATIONS' &&
        row.blockHeight <= cursorsOf(this.chain).confirmed.height &&
        this.verified.isDeepEnough(row.assetId, row)
      )
        this.change(row, { status: 'CONFIRMED', hold: null });
    }
  }

  /** Keeps with each incoming transfer what its check has shown of where it came from. Call after `applyAll`. */
  noteOrigins(): void {
    let live: Map<string, TransferRow[]> | undefined;
    const incoming = this.undecided.filter(({ direction }) => direction === 'INBOUND');
    for (const [check, rows] of groupBy(incoming, (row) => this.results.checkOf(row))) {
      if (!check?.answers.length) continue;
      const originOf = originsIn(check, this.owners, () => {
        live ??= liveByPlacement([...this.stored, ...this.inserts]);
        return live.get(placementKey(check)) ?? [];
      });
      for (const row of rows) {
        const origin = originOf(row);
        if (origin ?? row.origin) this.amend(row, { origin });
      }
    }
  }

  protected initialFieldsOf(read: Counted<Observation>, rows: TransferRow[]): Partial<TransferRow> | null {
    const observation = read.movement;
    const check = this.results.checkOf(observation);
    const votes = check?.votesOn(read) ?? NO_VOTES;
    // No endpoint has this many equal payments, so this is a stored payment under another `eventIndex`.
    if (votes.contradicting.length > 0 && votes.agreeing.length + votes.listedBy.length === 0) return null;
    const isLoneTrace = observation.needsTrace && new Set([...votes.agreeing, ...votes.listedBy]).size < 2;
    if (isLoneTrace && leavesOut(this.purpose, 'lone-traces') && this.quorumRule.endpoints > 1) return null;
    const wasReverted = (reason: RevertReason): boolean =>
      rows.some(
        (row) =>
          row.revertReason === reason &&
          isSamePlacement(row, observation) &&
          movementKey(movementOf(row)) === read.key,
      );
    // Only a person undoes what a person has decided.
    if (wasReverted('REJECTED') && this.purpose.kind !== 'recovery') return null;
    const hasLostBefore = wasReverted('NOT_ON_CHAIN');
    const decision = decide(votes, this.quorumRule, hasLostBefore);
    // An outvoted movement is not stored, so it comes up again at each check. Announce its dispute only the first time.
    const wasAnnounced = decision.kind === 'refuted' && (hasLostBefore || check?.wasDisputed === true);
    this.disputes.beginUnnamed();
    this.note(observation, observation, votes, decision, wasAnnounced);
    return decision.kind === 'refuted'
      ? null
      : this.fieldsFor(decision, observation.asset.id, observation, votes);
  }

  protected override added(row: TransferRow): void {
    this.disputes.name(row.id);
    this.undecided.push(row);
  }

  protected override postpone({ txHash, asset, blockHeight }: Observation): void {
    const reason = `Endpoints disagree about which block holds ${txHash}. Add another endpoint, or remove the one that is wrong.`;
    this.postponed.push({ fromBlock: blockHeight, toBlock: blockHeight, assetId: asset.id, reason });
  }

  private decideRow(row: TransferRow, votes: Votes): void {
    if (row.status === 'SEEN' || !isAnnounced(row)) this.undecided.push(row);
    const wasDisputed = row.hold === 'DISPUTED';
    const decision = decide(votes, this.quorumRule, wasDisputed);
    this.note(row, movementOf(row), votes, decision, wasDisputed);
    if (decision.kind === 'refuted') {
      this.change(row, { status: 'REVERTED', revertReason: 'NOT_ON_CHAIN' });
    } else if (row.status === 'SEEN') {
      this.decideSeen(row, this.fieldsFor(decision, row.assetId, row, votes));
    } else if (decision.kind === 'verified') {
      // A transfer that was announced as confirmed keeps the fields that its event showed.
      if (row.historical) this.amend(row, this.verified.verification(decision.verifiedBy, row.assetId, row));
      this.decideConfirmed(row, this.balanceHolds.of(row.assetId, row, votes.agreeing));
    } else if (decision.hold === 'DISPUTED') {
      this.decideConfirmed(row, decision.hold);
    }
  }

  private decideSeen(row: TransferRow, fields: Partial<TransferRow>): void {
    if (fields.status === 'CONFIRMED') this.change(row, fields);
    else this.amend(row, fields);
  }

  /** A status never goes back. The hold keeps a dispute open until it is settled. */
  private decideConfirmed(row: TransferRow, hold: BalanceHold): void {
    this.amend(row, { hold: hold === 'DISPUTED' ? hold : null });
    // As unverified, a silent transfer is held if it is ever announced.
    if (hold === 'AWAITING_BALANCE' && !isAnnounced(row)) this.amend(row, { verifiedBy: null });
  }

  private fieldsFor(
    decision: Exclude<Decision, { kind: 'refuted' }>,
    assetId: number,
    transfer: TransferRow | Observation,
    { agreeing }: Votes,
  ): Partial<TransferRow> {
    if (decision.kind === 'open') return { status: 'SEEN', hold: decision.hold };
    if (this.results.checkOf(transfer)?.isFinal === false) return { status: 'SEEN', hold: 'AWAITING_QUORUM' };
    const fields = this.verified.verification(decision.verifiedBy, assetId, transfer);
    return this.verified.withStatus(
      fields,
      assetId,
      transfer,
      this.balanceHolds.of(assetId, transfer, agreeing),
    );
  }

  private note(
    transfer: TransferRow | Observation,
    movement: Movement,
    votes: Votes,
    decision: Decision,
    wasAnnounced: boolean,
  ): void {
    this.disputes.noteVotes(transfer, votes, wasAnnounced);
    if (decision.kind !== 'open' || decision.hold !== 'DISPUTED') return;
    this.disputes.keepOpen(
      transfer,
      'TRANSACTION',
      votes,
      this.results.checkOf(transfer)?.amountsLike(movement),
    );
  }
}
