import { Injectable } from '@nestjs/common';
import { type BlockRange, type Caller, type FieldError, InvalidInputError } from '../../domain';
import { Database, type Transaction } from '../../platform/database';
import { ActionLog } from '../audit';
import { RunQueue } from '../sync-runs';
import { type BulkAddressDto, type BulkQuery, BulkResultDto } from './api/registration.dto';
import { Registrar, type Registration } from './registrar';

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

  /** All or nothing, and one refusal names every bad item. */
  async register(
    caller: Caller,
    checked: (BulkAddressDto | FieldError[])[],
    { dryRun, catchUp }: BulkQuery,
  ): Promise<BulkResultDto> {
    const items = checked.filter((item): item is BulkAddressDto => !Array.isArray(item));
    try {
      return await this.db.transaction(async (tx) => {
        const registrations = await this.registrar.register(tx, items);
        refuseIfAnyIsBad(checked, registrations);
        const created = registrations.filter(({ kind }) => kind === 'created').length;
        const counts = { created, existing: items.length - created };
        if (dryRun) throw new DryRunEnded({ ...counts, runIds: [] });
        tx.afterCommit(() => this.actions.record(caller, 'address.register_many'));
        return { ...counts, runIds: catchUp === false ? [] : await this.queueRescans(tx, registrations) };
      });
    } catch (error) {
      if (error instanceof DryRunEnded) return error.result;
      throw error;
    }
  }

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

/** `registrations` has one entry for each item of `checked` that is well-formed. */
function refuseIfAnyIsBad(checked: (BulkAddressDto | FieldError[])[], registrations: Registration[]): void {
  let next = 0;
  const errorsOf = (item: BulkAddressDto | FieldError[]): FieldError[] => {
    if (Array.isArray(item)) return item;
    const registration = registrations[next++];
    if (registration?.kind !== 'refused') return [];
    const { fields = [], code } = registration.error;
    return fields.map((error) => ({ ...error, code }));
  };
  const errors = checked.flatMap((item, index) =>
    errorsOf(item).map((error) => ({
      ...error,
      field: `addresses[${index}]${error.field && `.${error.field}`}`,
    })),
  );
  if (errors.length > 0) throw new InvalidInputError(errors);
}
