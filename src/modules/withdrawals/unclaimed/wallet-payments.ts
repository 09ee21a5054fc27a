import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { type Asset, type Chain, comparedUnder, groupBy } from '../../../domain';
import { Database } from '../../../platform/database';
import { Adapters, mapConcurrently, ProviderError, PrunedError } from '../../../providers';
import { Inspections } from '../../ledger';
import { AttemptWatches } from '../../watched-transactions';
import type { Payment } from '../rules/shares';
import { type PaidOut, SearchesRepository } from '../store/searches.repository';
import type { StoredWithdrawal } from '../withdrawal';

const INSPECTIONS_AT_ONCE = 4;
const REMEMBERED_PAYMENTS = 100_000;

/** A transaction in which one of our addresses paid an asset. `payments` is null if no node can show them any more. */
export interface WalletPayment extends PaidOut {
  assetId: number;
  payments: Payment[] | null;
}

/** Finds what our registered addresses have paid to the payees of some withdrawals, since their first attempts. */
@Injectable()
export class WalletPayments {
  /** A search that a provider cuts short goes on from here, and a retry repeats no call. */
  private readonly inspected = new LRUCache<string, Payment[]>({
    maxSize: REMEMBERED_PAYMENTS,
    sizeCalculation: ({ length }) => length + 1,
  });

  constructor(
    private readonly db: Database,
    private readonly searches: SearchesRepository,
    private readonly attempts: AttemptWatches,
    private readonly inspections: Inspections,
    private readonly adapters: Adapters,
  ) {}

  /** Throws `ProviderError` if a later try may do better. */
  async find(chain: Chain, withdrawals: StoredWithdrawal[]): Promise<WalletPayment[]> {
    const found: WalletPayment[] = [];
    const byAsset = groupBy(withdrawals, ({ assetId }) => comparedUnder(chain, assetId));
    for (const asset of chain.assets) {
      const owed = byAsset.get(comparedUnder(chain, asset.id));
      if (!owed) continue;
      const payees = new Set<string | null>(owed.map(({ to }) => to));
      const fromBlock = Math.min(...owed.map(({ sinceHeight }) => sinceHeight));
      const paidOut = await this.searches.paidOutTo(
        this.db,
        asset.id,
        fromBlock,
        owed.map(({ to }) => to),
      );
      const watched = await this.watchedPayments(chain, asset, paidOut);
      await mapConcurrently(paidOut, INSPECTIONS_AT_ONCE, async (each) => {
        const all = watched.get(each.txHash) ?? (await this.inspect(chain, asset, each));
        const payments = all?.filter(({ to }) => payees.has(to)) ?? null;
        if (payments?.length !== 0) found.push({ ...each, assetId: asset.id, payments });
      });
    }
    return found;
  }

  /** A transfer names its payee only if there is one, but a watch has kept them all. */
  private async watchedPayments(
    chain: Chain,
    { symbol }: Asset,
    paidOut: PaidOut[],
  ): Promise<Map<string, Payment[]>> {
    const watches = await this.attempts.find(
      this.db,
      chain,
      paidOut.map(({ txHash }) => txHash),
    );
    const finals = watches.flatMap(({ isMined, finals: own }) => (isMined ? own : []));
    const whole = finals.filter(({ execution }) => execution.completeAssets.includes(symbol));
    return new Map(whole.map(({ txHash, execution }) => [txHash, execution.payments]));
  }

  private async inspect(
    chain: Chain,
    { symbol }: Asset,
    { txHash, height, payee }: PaidOut,
  ): Promise<Payment[] | null> {
    const key = [chain.id, chain.revision, txHash, height, symbol, payee].join();
    const known = this.inspected.get(key);
    if (known) return known;
    const { inspect } = this.adapters.followed(chain.id);
    const inspection = await this.inspections.run(chain.id, (call) =>
      inspect(txHash, chain.assets, call, [height]),
    );
    if (inspection instanceof PrunedError) return null;
    if (inspection instanceof ProviderError) throw inspection;
    if (!('entries' in inspection)) {
      if (height <= (chain.confirmedHeight ?? -1)) return null;
      throw new ProviderError(
        'retryable',
        'Provider does not have a new transaction of one of our addresses.',
      );
    }
    const payments = inspection.entries
      .filter(({ direction }) => direction === 'INBOUND')
      .map(({ address, asset, amount, memo }) => ({
        to: address,
        asset: asset.symbol,
        rawAmount: String(amount),
        memo: memo?.value ?? null,
      }));
    // A node that cannot trace a transaction any more does not deny the transfer that is stored of it.
    if (inspection.caveat && !payments.some(({ to, asset }) => asset === symbol && to === (payee ?? to)))
      return null;
    this.inspected.set(key, payments);
    return payments;
  }
}
