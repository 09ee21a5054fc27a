import { Injectable } from '@nestjs/common';
import type { BlockRange } from '../chains';
import { Database, type Transaction } from '../../platform/database';
import { checkFields, type FieldError, Problem } from '../../platform/http';
import { RunQueue } from '../sync-runs';
import { BulkAddressDto, type BulkQuery, type BulkResultDto, MAX_BULK_ADDRESSES } from './addresses.dto';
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
  ) {}

  /** All or nothing, and one refusal names every bad item. */
  async register(body: unknown, { dryRun, catchUp }: BulkQuery): Promise<BulkResultDto> {
    const checked = itemsOf(body).map(checkItem);
    const items = checked.filter((item): item is BulkAddressDto => !Array.isArray(item));
    try {
      return await this.db.transaction(async (tx) => {
        const registrations = await this.registrar.register(tx, items);
        refuseIfAnyIsBad(checked, registrations);
        const created = registrations.filter(({ kind }) => kind === 'created').length;
        const counts = { created, existing: items.length - created };
        if (dryRun) throw new DryRunEnded({ ...counts, runIds: [] });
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
      runIds.push((await this.runs.add(tx, { targetType: 'CHAIN', targetId, blocks })).id);
    return runIds;
  }
}

function itemsOf(body: unknown): unknown[] {
  const { addresses, ...others } = (body ?? {}) as { addresses?: unknown };
  const [stranger] = Object.keys(others);
  if (stranger !== undefined) throw Problem.invalidField(stranger, 'is not a known field');
  if (!Array.isArray(addresses) || addresses.length === 0 || addresses.length > MAX_BULK_ADDRESSES) {
    throw Problem.invalidField('addresses', `must be a list of 1 to ${MAX_BULK_ADDRESSES} addresses`);
  }
  return addresses;
}

function checkItem(raw: unknown): BulkAddressDto | FieldError[] {
  if (typeof raw !== 'object' || raw === null || Array.isArray(raw))
    return [{ field: '', message: 'must be an object' }];
  const item = checkFields(BulkAddressDto, raw);
  if (Array.isArray(item)) return item.slice(0, 10);
  const namesOneAccount = (item.accountId === undefined) !== (item.externalRef === undefined);
  return namesOneAccount ? item : [{ field: 'externalRef', message: 'give either accountId or externalRef' }];
}

/** `registrations` has one entry for each item of `checked` that is well-formed. */
function refuseIfAnyIsBad(checked: (BulkAddressDto | FieldError[])[], registrations: Registration[]): void {
  let next = 0;
  const errorsOf = (item: BulkAddressDto | FieldError[]): FieldError[] => {
    if (Array.isArray(item)) return item;
    const registration = registrations[next++];
    if (registration?.kind !== 'refused') return [];
    const { errors = [], code } = registration.problem;
    return errors.map((error) => ({ ...error, code }));
  };
  const errors = checked.flatMap((item, index) =>
    errorsOf(item).map((error) => ({
      ...error,
      field: `addresses[${index}]${error.field && `.${error.field}`}`,
    })),
  );
  if (errors.length > 0) throw Problem.invalid(errors);
}
