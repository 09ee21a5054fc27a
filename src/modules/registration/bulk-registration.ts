import { Injectable } from '@nestjs/common';
import {
  type AccountRole,
  type Caller,
  type Chain,
  type FieldError,
  ForbiddenError,
  InvalidInputError,
} from '../../domain';
import { Database } from '../../platform/database';
import { AuditLog } from '../audit';
import { ChainsService } from '../chains';
import { CatchUps } from '../sync-runs';
import { AddressVetting } from './address-vetting';
import type { BulkAddressDto, BulkQuery, BulkResultDto } from './api/registration.dto';
import { refusalToAdd } from './item-accounts';
import { distinct, Registrar, type Registration } from './registrar';

/** After this many errors, each bad item is named for one fault only, which keeps the answer small. */
const MAX_ERRORS_IN_FULL = 1000;

/** An item of the request if it is well-formed, and otherwise what is wrong with it. */
export type BulkItem = BulkAddressDto | FieldError[];

@Injectable()
export class BulkRegistration {
  constructor(
    private readonly db: Database,
    private readonly chains: ChainsService,
    private readonly registrar: Registrar,
    private readonly vetting: AddressVetting,
    private readonly catchUps: CatchUps,
    private readonly audit: AuditLog,
  ) {}

  /** Stores all of the items or none. If any is bad, the error names every bad one. */
  async register(caller: Caller, given: BulkItem[], { dryRun, catchUp }: BulkQuery): Promise<BulkResultDto> {
    const items = await this.vetted(given);
    const wellFormed = items.filter(isWellFormed);
    if (dryRun)
      return this.db.transaction(async (tx) => ({
        ...countsOf(caller, items, await this.registrar.preview(tx, wellFormed)),
        runIds: [],
      }));

    const chainIds = distinct(wellFormed, 'chainId');
    return this.chains.withLocks(chainIds, async (tx, chains) => {
      const registrations = await this.registrar.register(tx, chains, wellFormed);
      const counts = countsOf(caller, items, registrations);
      const firstBlocks = lowestNewFromBlocks(registrations);
      const runIds: string[] = [];
      for (const [chain, fromBlock] of firstBlocks) {
        const run = await this.catchUps.owe(
          tx,
          chain,
          fromBlock,
          catchUp === false ? 'CATCH_UP_DEFERRED' : 'ADDRESS_FROM_BLOCK',
        );
        if (run) runIds.push(run.id);
      }
      const fromBlocks = Object.fromEntries([...firstBlocks].map(([{ id }, fromBlock]) => [id, fromBlock]));
      await this.audit.record(tx, caller, {
        action: 'address.register_many',
        after: { ...counts, chainIds, fromBlocks, runIds, roles: ownRolesOf(registrations) },
      });
      return { ...counts, runIds };
    });
  }

  private async vetted(items: BulkItem[]): Promise<BulkItem[]> {
    const refusals = await this.vetting.refusalsAmong(items.filter(isWellFormed));
    return items.map((item) => (isWellFormed(item) && refusals.get(item)?.fields) || item);
  }
}

function isWellFormed(item: BulkItem): item is BulkAddressDto {
  return !Array.isArray(item);
}

/** The lowest `fromBlock` of each chain's new addresses, where its one catch-up starts. */
function lowestNewFromBlocks(registrations: Registration[]): Map<Chain, number> {
  const lowest = new Map<Chain, number>();
  for (const each of registrations)
    if (each.kind === 'created')
      lowest.set(each.chain, Math.min(each.address.fromBlock, lowest.get(each.chain) ?? Infinity));
  return lowest;
}

/** By id, the roles of the `HOUSE` and `GAS` accounts that gained addresses. */
function ownRolesOf(registrations: Registration[]): Record<string, AccountRole> {
  const roles: Record<string, AccountRole> = {};
  for (const each of registrations)
    if (each.kind === 'created' && each.role !== 'CUSTOMER') roles[each.address.accountId] = each.role;
  return roles;
}

function countsOf(
  caller: Caller,
  items: BulkItem[],
  registrations: Registration[],
): Omit<BulkResultDto, 'runIds'> {
  refuseIfAnyIsBad(caller, items, registrations);
  const created = registrations.filter(({ kind }) => kind === 'created').length;
  return { created, existing: registrations.length - created };
}

/** `registrations` has one entry for each well-formed item, in the same order. */
function refuseIfAnyIsBad(caller: Caller, items: BulkItem[], registrations: Registration[]): void {
  const errors: FieldError[] = [];
  let next = 0;
  items.forEach((item, index) => {
    const ofItem = Array.isArray(item) ? item : refusalOf(caller, registrations[next++]);
    for (const error of errors.length < MAX_ERRORS_IN_FULL ? ofItem : ofItem.slice(0, 1)) {
      errors.push({ ...error, field: `addresses[${index}]${error.field && `.${error.field}`}` });
    }
  });
  if (errors.some(({ code }) => code === 'forbidden')) throw new ForbiddenError(errors);
  if (errors.length > 0) throw new InvalidInputError(errors);
}

function refusalOf(caller: Caller, registration: Registration | undefined): FieldError[] {
  if (!registration || registration.kind === 'existing') return [];
  const refusal =
    registration.kind === 'refused' ? registration.error : refusalToAdd(caller, registration.role);
  return refusal?.fields?.map((error) => ({ ...error, code: refusal.code })) ?? [];
}
