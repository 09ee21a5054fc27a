import { Injectable } from '@nestjs/common';
import { type BlockRange, type Caller, type FieldError, InvalidInputError } from '../../domain';
import { Database, type Transaction } from '../../platform/database';
import { ActionLog } from '../audit';
import { RunQueue } from '../sync-runs';
import { type BulkAddressDto, type BulkQuery, BulkResultDto } from './api/registration.dto';
import { Registrar, type Registration } from './registrar';

/** An item of the request if it is well-formed, and otherwise what is wrong with it. */
export type BulkItem = BulkAddressDto | FieldError[];

/** Thrown to roll a dry run back. */
class DryRunEnded extends Error {
  constructor(readonly result: BulkResultDto) {
    super('The dry run has ended.');
  }
}

@Injectable()
export class BulkRegistration {
  constructor(
    private readonly db: Database,
    private readonly registrar: Registrar,
    private readonly runs: RunQueue,
    private readonly actions: ActionLog,
  ) {}

  /** Stores all of the items or none. If any is bad, the error names every bad one. */
  async register(caller: Caller, items: BulkItem[], { dryRun, catchUp }: BulkQuery): Promise<BulkResultDto> {
    const wellFormed = items.filter((item): item is BulkAddressDto => !Array.isArray(item));
    try {
      return await this.db.transaction(async (tx) => {
        const registrations = await this.registrar.register(tx, wellFormed);
        refuseIfAnyIsBad(items, registrations);
        const created = registrations.filter(({ kind }) => kind === 'created').length;
        const counts = { created, existing: wellFormed.length - created };
        if (dryRun) throw new DryRunEnded({ ...counts, runIds: [] });
        tx.afterCommit(() => this.actions.record(caller, 'address.register_many'));
        return { ...counts, runIds: catchUp === false ? [] : await this.queueRescans(tx, registrations) };
      });
    } catch (error) {
      if (error instanceof DryRunEnded) return error.result;
      throw error;
    }
  }

  /** Queues one rescan for each chain, from the earliest past `fromBlock` among its new addresses. */
  private async queueRescans(tx: Transaction, registrations: Registration[]): Promise<string[]> {
    const ranges = new Map<string, BlockRange>();
    for (const each of registrations) {
      if (each.kind !== 'created' || each.catchUpTo === null) continue;
      const { chainId, fromBlock } = each.address;
      if (fromBlock < (ranges.get(chainId)?.fromBlock ?? Infinity))
        ranges.set(chainId, { fromBlock, toBlock: each.catchUpTo });
    }
    const runIds: string[] = [];
    for (const [targetId, blocks] of ranges)
      runIds.push((await this.runs.queueCatchUp(tx, { targetType: 'CHAIN', targetId, blocks })).id);
    return runIds;
  }
}

/** `registrations` has one entry for each well-formed item, in the same order. */
function refuseIfAnyIsBad(items: BulkItem[], registrations: Registration[]): void {
  const errors: FieldError[] = [];
  let next = 0;
  items.forEach((item, index) => {
    for (const error of Array.isArray(item) ? item : refusalOf(registrations[next++])) {
      errors.push({ ...error, field: `addresses[${index}]${error.field && `.${error.field}`}` });
    }
  });
  if (errors.length > 0) throw new InvalidInputError(errors);
}

function refusalOf(registration: Registration | undefined): FieldError[] {
  if (registration?.kind !== 'refused') return [];
  const { fields = [], code } = registration.error;
  return fields.map((error) => ({ ...error, code }));
}
