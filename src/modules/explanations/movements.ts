import { Injectable } from '@nestjs/common';
import {
  type Asset,
  type Chain,
  type Entry,
  isBeforeUpgrade,
  isListed,
  isSamePlacement,
  movementKey,
  toDecimal,
  wasDueBeforeDialects,
} from '../../domain';
import { Database } from '../../platform/database';
import { ConfiguredChains } from '../../providers';
import { accountAt, AddressBook } from '../accounts';
import { UnreadBlocks } from '../chains';
import { type Match, Matcher, movementOf, type TransferRow } from '../ledger';
import type { ExplainedMovement, ExplainedPurpose } from './explanation';
import { adviceOn, NO_PURPOSE, Purposes } from './purposes';
import { fallsToBareAddress, findingOfEntry, findingOfRow } from './verdicts';

/** Gives each movement of a transaction that could concern us its verdict. */
@Injectable()
export class Movements {
  constructor(
    private readonly db: Database,
    private readonly matcher: Matcher,
    private readonly purposes: Purposes,
    private readonly addressBook: AddressBook,
    private readonly unread: UnreadBlocks,
    private readonly configured: ConfiguredChains,
  ) {}

  /**
   * Movements at registered addresses come first. Stored transfers are listed even if `entries` lack them. `chain` must
   * be older than this call, or a transfer that is stored meanwhile would look missed.
   */
  async explain(
    chain: Chain,
    txHash: string,
    entries: Entry[],
  ): Promise<{ movements: ExplainedMovement[]; liveRows: TransferRow[] }> {
    const [first] = entries;
    const ownerIds = await this.matcher.ownerIds(chain, entries);
    // Read before the transfers: otherwise one that a catch-up stores in between would look missed.
    const unread = first ? await this.unread.scopesAt(this.db, chain.id, first.blockHeight, ownerIds) : [];
    const { matches, otherRows } = await this.matcher.match(chain, txHash, entries);
    const mayBeSettled = first !== undefined && (await this.mayBeSettled(chain, first.blockHeight));
    const elsewhere = await this.otherChainsOf(chain, matches);
    const senders = new Set(
      matches.flatMap(({ entry, owner }) => (owner && entry.direction === 'OUTBOUND' ? entry.address : [])),
    );

    const unmatched = otherRows.filter(({ status }) => status !== 'REVERTED');
    const purposes = await this.purposes.of(chain, txHash, matches, unmatched);
    const ofStored = (row: TransferRow): ExplainedMovement =>
      ofRow(row, purposes.get(row) ?? NO_PURPOSE, chain);

    const explain = ({ entry, owner, row }: Match): ExplainedMovement[] => {
      if (row) return [ofStored(row)];
      const otherChainIds = elsewhere.get(entry.address) ?? [];
      if (!owner && !couldBeMeantForUs(entry, otherChainIds, senders)) return [];
      const finding = findingOfEntry(entry, chain, {
        owner,
        otherChainIds,
        isUnread: unread.some(
          ({ addressId, assetId }) =>
            (addressId ?? owner?.id) === owner?.id && (assetId ?? entry.asset.id) === entry.asset.id,
        ),
        mayBeSettled: mayBeSettled || wasDueBeforeDialects(chain, entry),
        wasDenied: otherRows.some((other) => wasDenied(other, entry)),
      });
      return [
        {
          ...describe(entry, entry.asset),
          addressId: owner?.id ?? null,
          accountId: owner ? accountAt(owner, entry.blockHeight) : null,
          transferId: null,
          hasUnknownMemo: fallsToBareAddress(entry, owner),
          ...(purposes.get(entry) ?? NO_PURPOSE),
          ...finding,
        },
      ];
    };
    const movements = [...unmatched.map(ofStored), ...matches.flatMap(explain)];
    return { movements: movements.sort((a, b) => rankOf(a) - rankOf(b)), liveRows: unmatched };
  }

  private async mayBeSettled(chain: Chain, height: number): Promise<boolean> {
    const dismissed = await this.unread.dismissedIn(this.db, chain.id, {
      fromBlock: height,
      toBlock: height,
    });
    return dismissed.length > 0 || isBeforeUpgrade(chain, height);
  }

  private async otherChainsOf(chain: Chain, matches: Match[]): Promise<Map<string, string[]>> {
    const unregistered = [
      ...new Set(
        matches.flatMap(({ entry, owner }) => (owner || entry.direction === 'OUTBOUND' ? [] : entry.address)),
      ),
    ];
    const chainIds = new Map<string, string[]>();
    for (const id of this.configured.keys()) {
      if (id === chain.id) continue;
      for (const { address } of await this.addressBook.findBare(this.db, id, unregistered))
        chainIds.set(address, [...(chainIds.get(address) ?? []), id]);
    }
    return chainIds;
  }
}

/** A payment to an unregistered address may be meant for us, with a typo or on the wrong chain, unless we sent it. */
function couldBeMeantForUs(
  { direction, counterparty, asset, amount }: Entry,
  otherChainIds: string[],
  ourSenders: Set<string>,
): boolean {
  if (direction === 'OUTBOUND') return false;
  return otherChainIds.length > 0 || (isListed(asset) && amount > 0n && !ourSenders.has(counterparty ?? ''));
}

function wasDenied(row: TransferRow, entry: Entry): boolean {
  return (
    (row.revertReason === 'NOT_ON_CHAIN' || row.revertReason === 'REJECTED') &&
    isSamePlacement(row, entry) &&
    movementKey(movementOf(row)) === movementKey(entry)
  );
}

function rankOf({ addressId, verdict }: ExplainedMovement): number {
  return Number(addressId === null) + Number(verdict === 'ADDRESS_NOT_REGISTERED');
}

function ofRow(row: TransferRow, purpose: ExplainedPurpose, chain: Chain): ExplainedMovement {
  const asset = chain.assets.find(({ id }) => id === row.assetId) as Asset;
  const { verdict, advice } = findingOfRow(row, chain);
  return {
    ...describe(row, asset),
    addressId: row.addressId,
    accountId: row.accountId,
    transferId: row.id,
    hasUnknownMemo: false,
    ...purpose,
    verdict,
    advice: (verdict === 'ANNOUNCED' ? adviceOn(purpose) : undefined) ?? advice,
  };
}

function describe(
  { address, direction, counterparty, memo, amount }: Entry | TransferRow,
  asset: Asset,
): Pick<ExplainedMovement, 'from' | 'to' | 'memo' | 'asset' | 'contract' | 'amount' | 'rawAmount'> {
  return {
    from: direction === 'INBOUND' ? counterparty : address,
    to: direction === 'OUTBOUND' ? counterparty : address,
    memo: memo?.value ?? null,
    asset: isListed(asset) ? asset.symbol : null,
    contract: asset.contract,
    amount: isListed(asset) ? toDecimal(String(amount), asset.decimals) : null,
    rawAmount: String(amount),
  };
}
