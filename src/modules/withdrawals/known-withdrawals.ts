import { Injectable } from '@nestjs/common';
import type { Sql } from '../../platform/database';
import type { LedgerWriter } from '../ledger';
import type { Draft } from './rules/draft';
import { type Carried, WithdrawalsRepository } from './store/withdrawals.repository';

type PaidListener = (writer: LedgerWriter, paid: Carried[]) => Promise<void>;

/** Tells which payments are withdrawals, since one to our own customer is a deposit too. */
@Injectable()
export class KnownWithdrawals {
  private listener: PaidListener | undefined;

  constructor(private readonly withdrawals: WithdrawalsRepository) {}

  /** The withdrawals that these transactions have paid, are attempts of, or are seen to replace an attempt of. */
  async carriedBy(sql: Sql, chainId: string, txHashes: string[]): Promise<Carried[]> {
    return txHashes.length === 0 ? [] : this.withdrawals.carriedBy(sql, chainId, txHashes);
  }

  /** A payment may prove to be a withdrawal only after its transfer was confirmed. */
  onPaid(listener: PaidListener): void {
    this.listener = listener;
  }

  async tellPaid(writer: LedgerWriter, { paid }: Draft): Promise<void> {
    if (paid.length === 0) return;
    const carried = paid.map(({ withdrawal: { id, to, assetId, rawAmount, memo }, link: { txHash } }) => ({
      id,
      txHash,
      to,
      assetId,
      rawAmount,
      memo,
    }));
    await this.listener?.(writer, carried);
  }
}
