import { type Asset, type Chain, DomainInvariantError, findAsset } from '../chains';
import type { Direction, Memo, Movement, Report, TransferStatus } from '../../providers';
import { toBaseUnits } from './amount';
import { StaleReadError } from './stale-read';
import type { Placed } from './transfer-state';

/** A registered address, as ingestion sees it. */
export interface Owner {
  id: string;
  accountId: string;
  address: string;
  /** Empty on the bare address. */
  memo: string;
  assetId: number | null;
  fromBlock: number;
  active: boolean;
}

/** One sighting of one transfer at one registered address. */
export interface Observation extends Placed {
  owner: Owner;
  asset: Asset;
  txHash: string;
  eventIndex: number;
  direction: Direction;
  amount: bigint;
  counterparty: string | null;
  counterpartyAccountId: string | null;
  memo: Memo | null;
  /** Null where the source gives none. */
  blockTimeMs: number | null;
}

export function takesAsset(owner: Owner, asset: Asset): boolean {
  return (owner.assetId ?? asset.id) === asset.id;
}

export function watches(owner: Owner, asset: Asset): boolean {
  return owner.active && takesAsset(owner, asset);
}

/** The registered memo that a payment's would match. Text that is only shown as hex must not pass for an id. */
export function routingMemo(memo: Memo | null): string | null {
  return memo && (memo.type !== 'bytes' || memo.value.length === 64) ? memo.value : null;
}

/** Finds owners by bare address and memo. */
export class Owners {
  private readonly byKey: Map<string, Owner>;

  constructor(owners: Owner[]) {
    this.byKey = new Map(
      owners.map((owner) => [owner.memo === '' ? owner.address : `${owner.address} ${owner.memo}`, owner]),
    );
  }

  bare(address: string | null): Owner | undefined {
    return address === null ? undefined : this.byKey.get(address);
  }

  /** Whatever has no memo, or one that nobody watches this asset under, goes to the bare address. */
  recipient({ to, memo, asset }: Movement): Owner | undefined {
    const key = routingMemo(memo);
    const byMemo = key === null || to === null ? undefined : this.byKey.get(`${to} ${key}`);
    return byMemo && takesAsset(byMemo, asset) ? byMemo : this.bare(to);
  }
}

export function observeMovements(
  movements: Movement[],
  owners: Owners,
  status: TransferStatus,
  onlyAddressId?: string,
): Observation[] {
  const observations: Observation[] = [];
  const observe = (
    movement: Movement,
    direction: Direction,
    owner: Owner | undefined,
    other: Owner | undefined,
  ): void => {
    const { asset, txHash, amount, memo, blockHeight, blockHash, blockTimeMs } = movement;
    if (!owner || !watches(owner, asset) || (onlyAddressId !== undefined && owner.id !== onlyAddressId))
      return;
    if (blockTimeMs === null)
      throw new StaleReadError('An address was registered while its block was being read.');
    const inbound = direction === 'INBOUND';
    observations.push({
      owner,
      asset,
      txHash,
      eventIndex: inbound ? movement.toIndex : movement.fromIndex,
      direction,
      amount,
      counterparty: inbound ? movement.from : movement.to,
      counterpartyAccountId: other?.accountId ?? null,
      memo,
      status,
      blockHeight,
      blockHash,
      blockTimeMs,
    });
  };

  for (const movement of movements) {
    const sender = owners.bare(movement.from);
    if (movement.from === movement.to) {
      observe(movement, 'SELF', sender, sender);
    } else {
      const recipient = owners.recipient(movement);
      observe(movement, 'OUTBOUND', sender, recipient);
      observe(movement, 'INBOUND', recipient, sender);
    }
  }
  return observations;
}

/** Null for a report of a zero amount, or of an address or asset that we do not know. */
export function observeReport(report: Report, owners: Owners, chain: Chain): Observation | null {
  const owner = owners.bare(report.address);
  const asset = findAsset(chain, report.asset);
  if (!owner || !asset) return null;
  const amount = toBaseUnits(report.amount, asset.decimals);
  if (amount === 0n) return null;

  const { txHash, eventIndex, direction, blockHeight, blockHash } = report;
  const isFinal = report.status === 'SEEN' && report.confirmations >= Number(chain.config.finality);
  const status = isFinal ? 'CONFIRMED' : report.status;
  const unknown = { counterparty: null, counterpartyAccountId: null, memo: null, blockTimeMs: null };
  return { owner, asset, txHash, eventIndex, direction, amount, status, blockHeight, blockHash, ...unknown };
}

export function conflictWithStored(field: 'amount' | 'direction'): DomainInvariantError {
  return new DomainInvariantError(
    field,
    'differs from that of the stored transfer',
    409,
    'transfer_conflict',
  );
}
