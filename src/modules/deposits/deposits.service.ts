import { Injectable } from '@nestjs/common';
import { found, toDecimal } from '../../domain';
import { Database } from '../../platform/database';
import { CursorCodec, isId, isPairOf, isTimeMs, type Page, type PageQuery } from '../../platform/http';
import { ChainFamilies } from '../../providers';
import type { StoredEvent } from '../events';
import { type Transfer, TransfersService } from '../ledger';
import type { DepositDto, DepositFilterQuery } from './api/deposits.dto';
import { type DepositRow, type DepositState, REASONS_IN_WORDS } from './deposit';
import { DepositStart } from './deposit-start';
import { followedDepositId, reportedDepositId } from './lifecycle/deposit-ids';
import { stateInEvent } from './lifecycle/event-data';
import { DepositListsRepository, type DepositPosition } from './store/deposit-lists.repository';
import { DepositsRepository } from './store/deposits.repository';

const cursors = new CursorCodec<DepositPosition>('deposits', isPairOf(isTimeMs, isId));

interface Shown {
  state: DepositState & { blockHeight?: number };
  transfer: Transfer;
}

/** Shows deposits, as they are or as they were at an event. */
@Injectable()
export class DepositsService {
  constructor(
    private readonly db: Database,
    private readonly start: DepositStart,
    private readonly deposits: DepositsRepository,
    private readonly lists: DepositListsRepository,
    private readonly transfers: TransfersService,
    private readonly families: ChainFamilies,
  ) {}

  async get(id: string): Promise<DepositDto> {
    const [deposit] = await this.present(await this.deposits.findAll(this.db, [id]));
    return found(deposit, 'deposit');
  }

  async list(
    { txHash, sender, ...query }: DepositFilterQuery,
    { cursor, limit }: PageQuery,
  ): Promise<Page<DepositDto>> {
    await this.start.requireStarted();
    const filter = {
      ...query,
      ids: txHash === undefined ? undefined : candidateIds(await this.transfers.ofTransaction(txHash)),
      senders:
        sender === undefined
          ? undefined
          : [...new Set(this.families.destinationSpellings(sender).map(({ address }) => address))],
    };
    const rows = await this.lists.list(this.db, filter, cursors.decode(cursor), limit + 1);
    const page = cursors.page(
      rows,
      limit,
      ({ blockTimeMs, id }) => [blockTimeMs, id],
      (row) => row,
    );
    return { ...page, items: await this.present(page.items) };
  }

  /** The deposits of a transaction, by the ids of their present transfers. */
  async ofTransaction(txHash: string): Promise<Map<string, DepositState>> {
    const rows = await this.deposits.findAll(
      this.db,
      candidateIds(await this.transfers.ofTransaction(txHash)),
    );
    return new Map(rows.map((row) => [row.transferId, row]));
  }

  /** The `data` of deposits' events, in their order. Each comes with the transfer that it names. */
  async inEvents(events: { event: StoredEvent; transfer: Transfer }[]): Promise<object[]> {
    const deposits = await this.show(
      events.map(({ event, transfer }) => ({
        state: stateInEvent(event, transfer),
        transfer: { ...transfer, confirmations: event.confirmations ?? 0 },
      })),
    );
    return deposits.map((deposit: Pick<DepositDto, 'status' | 'rawAmount'>) => {
      if (deposit.status === 'CREDITED') return { ...deposit, rawCredit: deposit.rawAmount };
      return deposit.status === 'REVERSED' ? { ...deposit, rawCredit: `-${deposit.rawAmount}` } : deposit;
    });
  }

  private async present(rows: DepositRow[]): Promise<DepositDto[]> {
    const transfers = await this.transfers.findAll(rows.map(({ transferId }) => transferId));
    return this.show(rows.map((state) => ({ state, transfer: transfers.get(state.transferId) as Transfer })));
  }

  /** References are looked up at each read, so that an erased one is nowhere. */
  private async show(items: Shown[]): Promise<DepositDto[]> {
    const given = items.flatMap(({ state: { accountId }, transfer }) =>
      accountId === transfer.accountId ? [] : (accountId ?? []),
    );
    const externalRefs = await this.lists.externalRefs(this.db, given);
    const hasOwnAmount = items.some(({ state, transfer }) => state.rawAmount !== transfer.rawAmount);
    const decimals = hasOwnAmount ? await this.lists.decimals(this.db) : undefined;
    return items.map(({ state, transfer }) => {
      const { id, accountId, rawAmount, transferId, status, reason, senders, recovered, version } = state;
      const { addressId, address, memo, chainId, asset, txHash, confirmations, requiredConfirmations } =
        transfer;
      return {
        id,
        accountId,
        externalRef:
          accountId === transfer.accountId
            ? transfer.externalRef
            : (externalRefs.get(accountId ?? '') ?? null),
        addressId,
        address,
        memo,
        chainId,
        asset,
        amount:
          rawAmount === transfer.rawAmount
            ? transfer.amount
            : toDecimal(rawAmount, decimals?.get(`${chainId} ${asset}`) as number),
        rawAmount,
        txHash,
        transferId,
        blockHeight: state.blockHeight ?? transfer.blockHeight,
        blockTime: new Date(state.blockTimeMs),
        status,
        reason,
        explanation: reason && REASONS_IN_WORDS[reason],
        senders,
        confirmations,
        requiredConfirmations,
        recovered,
        version,
      };
    });
  }
}

function candidateIds(transfers: Transfer[]): string[] {
  const arrivals = transfers.filter(({ direction }) => direction !== 'OUTBOUND');
  return [
    ...new Set(arrivals.flatMap((transfer) => [followedDepositId(transfer.id), reportedDepositId(transfer)])),
  ];
}
