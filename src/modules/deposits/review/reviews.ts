import { Injectable } from '@nestjs/common';
import {
  type Caller,
  type Chain,
  ConflictError,
  cursorsOf,
  found,
  InvalidInputError,
  isFollowed,
} from '../../../domain';
import { accountErased, AccountsService } from '../../accounts';
import { AuditLog } from '../../audit';
import { Ledger, type TransferRow } from '../../ledger';
import type { ApproveDto, DepositDto, RejectDto } from '../api/deposits.dto';
import type { DepositRow } from '../deposit';
import { DepositKeeper } from '../deposit-keeper';
import { DepositsService } from '../deposits.service';
import { DepositPlan } from '../lifecycle/deposit-plan';
import { DepositsRepository } from '../store/deposits.repository';
import { approvalOf, type NewRuling, rejectionOf } from './review-rules';

/** Applies people's decisions. They take the chain's lock, and so take turns with reorgs and with each other. */
@Injectable()
export class Reviews {
  constructor(
    private readonly ledger: Ledger,
    private readonly deposits: DepositsService,
    private readonly repository: DepositsRepository,
    private readonly keeper: DepositKeeper,
    private readonly accounts: AccountsService,
    private readonly audit: AuditLog,
  ) {}

  async approve(caller: Caller, id: string, request: ApproveDto): Promise<DepositDto> {
    const accountId = request.accountId?.toLowerCase();
    const account = accountId === undefined ? undefined : await this.accounts.get(accountId);
    return this.rule(caller, id, 'deposit.approve', request, (deposit) => {
      const ruling = approvalOf(deposit, accountId);
      if (ruling && account?.erasedAt) throw accountErased();
      if (ruling && account && account.role !== 'CUSTOMER')
        throw InvalidInputError.at('accountId', "is not a customer's");
      return ruling;
    });
  }

  reject(caller: Caller, id: string, request: RejectDto): Promise<DepositDto> {
    return this.rule(caller, id, 'deposit.reject', request, (deposit) =>
      rejectionOf(deposit, caller.isAdmin ?? false),
    );
  }

  private async rule(
    caller: Caller,
    id: string,
    action: 'deposit.approve' | 'deposit.reject',
    { reason, version }: RejectDto,
    rulingOn: (deposit: DepositRow) => NewRuling | null,
  ): Promise<DepositDto> {
    const shown = await this.deposits.get(id);
    await this.ledger.withChainLock(shown.chainId, async (writer) => {
      const { tx, chain } = writer;
      const deposit = found((await this.repository.findAll(tx, [id]))[0], 'deposit');
      const ruling = rulingOn(deposit);
      if (!ruling) return;
      // The decision is about the deposit as its caller saw it, and not about what it has become while they waited.
      if (deposit.version !== (version ?? shown.version))
        throw new ConflictError('deposit_changed', 'The deposit has changed, so look at it again.');
      const stored = await writer.transfersOf([shown]);
      const row = found(
        stored.find((each) => each.id === deposit.transferId),
        'transfer',
      );
      if (ruling.status === 'CREDITED') requireUndoubted(chain, row);

      const before = { status: deposit.status, accountId: deposit.accountId };
      const plan = new DepositPlan(chain, [deposit], { stored });
      plan.rule(row, ruling, shown.confirmations);
      await this.keeper.write(tx, plan);
      await this.audit.record(tx, caller, { action, targetId: id, before, after: { ...ruling, reason } });
    });
    return this.deposits.get(id);
  }
}

/** After a resume, a confirmed transfer above the cursor may be of a dead fork. */
function requireUndoubted(chain: Chain, { hold, blockHeight }: TransferRow): void {
  if (hold !== null || (isFollowed(chain.config) && blockHeight > cursorsOf(chain).confirmed.height))
    throw new ConflictError(
      'transfer_in_doubt',
      "The deposit's transfer is disputed or is being read again, so try again later.",
    );
}
