import { Injectable } from '@nestjs/common';
import { type Chain, type Entry, isListed, needsScreening } from '../../domain';
import { Database } from '../../platform/database';
import { accountAt, type Owner } from '../accounts';
import { Decider, DepositsService, type DepositState, type OurMovement, REASONS_IN_WORDS } from '../deposits';
import { isAnnounced, type Match, type TransferRow } from '../ledger';
import type { ExplainedPurpose } from './explanation';

export const NO_PURPOSE: ExplainedPurpose = {
  purpose: null,
  depositId: null,
  depositStatus: null,
  reviewReason: null,
};

const ADVICE_OF_STATUS: Partial<Record<DepositState['status'], string>> = {
  CREDITED: 'Its deposit is credited, so look for that in your own system and in the webhook deliveries.',
  REJECTED: 'Its deposit was rejected, so see the audit log, and approve it if that was wrong.',
  REVERSED: 'An admin has taken its credit back, so see the audit log.',
};

/** Says what each movement of a transaction was for, or would be for if it were confirmed and announced now. */
@Injectable()
export class Purposes {
  constructor(
    private readonly db: Database,
    private readonly decider: Decider,
    private readonly deposits: DepositsService,
  ) {}

  /** `rows` are the live transfers that no entry matches. The answer is by row or, where there is none, by entry. */
  async of(
    chain: Chain,
    txHash: string,
    matches: Match[],
    rows: TransferRow[],
  ): Promise<Map<TransferRow | Entry, ExplainedPurpose>> {
    const movements = new Map<TransferRow | Entry, OurMovement>(rows.map((row) => [row, row]));
    for (const { entry, owner, row } of matches) {
      if (row) movements.set(row, row);
      else if (owner && isListed(entry.asset) && entry.amount > 0n && !entry.uncreditable)
        movements.set(entry, movementOf(entry, owner));
    }
    if (movements.size === 0) return new Map();
    const decide = await this.decider.prepare(this.db, chain, [...movements.values()]);
    const deposits = await this.deposits.ofTransaction(txHash);

    const explain = (subject: TransferRow | Entry, movement: OurMovement): ExplainedPurpose => {
      const row = 'id' in subject ? subject : undefined;
      const deposit = row && deposits.get(row.id);
      const stored = { depositId: deposit?.id ?? null, depositStatus: deposit?.status ?? null };
      if (row?.status === 'CONFIRMED' && isAnnounced(row))
        return { ...stored, purpose: row.purpose, reviewReason: deposit?.reason ?? null };
      const { purpose, payment } = decide(movement);
      const isScreened = chain.assets.some(
        (asset) => asset.id === movement.assetId && payment && needsScreening(asset, payment.rawAmount),
      );
      return { ...stored, purpose, reviewReason: payment?.doubt ?? (isScreened ? 'SCREENING' : null) };
    };
    return new Map([...movements].map(([subject, movement]) => [subject, explain(subject, movement)]));
  }
}

/** The advice on a transfer that was announced as confirmed, where its purpose tells more than that. */
export function adviceOn({ purpose, depositStatus, reviewReason }: ExplainedPurpose): string | undefined {
  if (depositStatus === 'NEEDS_REVIEW' && reviewReason)
    return `Its deposit waits for you to approve or reject it. ${REASONS_IN_WORDS[reviewReason]}`;
  const ofDeposit = depositStatus ? ADVICE_OF_STATUS[depositStatus] : undefined;
  return (
    ofDeposit ??
    (purpose && purpose !== 'DEPOSIT' ? `Its purpose is ${purpose}, so it makes no deposit.` : undefined)
  );
}

/** Who sent the transaction is learned only when it is verified. */
function movementOf(entry: Entry, owner: Owner): OurMovement {
  const { asset, amount, blockHeight } = entry;
  return {
    ...entry,
    accountId: accountAt(owner, blockHeight),
    addressId: owner.id,
    assetId: asset.id,
    amount: String(amount),
    initiator: null,
    origin: null,
  };
}
