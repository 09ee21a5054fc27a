import { Injectable } from '@nestjs/common';
import { type Caller, type Chain, type FieldError, InvalidInputError } from '../../domain';
import { Database, type Transaction } from '../../platform/database';
import { ActionLog } from '../audit';
import { CatchUps } from '../sync-runs';
import type { BulkAddressDto, BulkQuery, BulkResultDto } from './api/registration.dto';
import { Registrar, type Registration } from './registrar';

/** An item of the request if it is well-formed, and otherwise what is wrong with it. */
export type BulkItem = BulkAddressDto | FieldError[];

@Injectable()
export class BulkRegistration {
  constructor(
    private readonly db: Database,
    private readonly registrar: Registrar,
    private readonly catchUps: CatchUps,
    private readonly actions: ActionLog,
  ) {}

  /** Stores all of the items or none. If any is bad, the error names every bad one. */
  register(caller: Caller, items: BulkItem[], { dryRun, catchUp }: BulkQuery): Promise<BulkResultDto> {
    const wellFormed = items.filter((item): item is BulkAddressDto => !Array.isArray(item));
    return this.db.transaction(async (tx) => {
      const registrations = dryRun
        ? await this.registrar.preview(tx, wellFormed)
        : await this.registrar.register(tx, wellFormed);
      refuseIfAnyIsBad(items, registrations);
      const created = registrations.filter(({ kind }) => kind === 'created').length;
      const counts = { created, existing: wellFormed.length - created };
      if (dryRun) return { ...counts, runIds: [] };
      tx.afterCommit(() => this.actions.record(caller, 'address.register_many'));
      return { ...counts, runIds: await this.catchUp(tx, registrations, catchUp === false) };
    });
  }

  /** One catch-up for each chain, from its lowest new `fromBlock`. Gives the ids of the runs. */
  private async catchUp(
    tx: Transaction,
    registrations: Registration[],
    isDeferred: boolean,
  ): Promise<string[]> {
    const firstBlocks = new Map<Chain, number>();

    for (const each of registrations) {
      if (each.kind === 'created')
        firstBlocks.set(
          each.chain,
          Math.min(each.address.fromBlock, firstBlocks.get(each.chain) ?? Infinity),
        );
    }
    const runIds: string[] = [];
    for (const [chain, fromBlock] of firstBlocks) {
      const run = await this.catchUps.owe(
        tx,
        chain,
        fromBlock,
        isDeferred ? 'CATCH_UP_DEFERRED' : 'ADDRESS_FROM_BLOCK',
      );
      if (run) runIds.push(run.id);
    }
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
