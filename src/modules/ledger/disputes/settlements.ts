import { Injectable } from '@nestjs/common';
import type { Caller } from '../../../domain';
import { AuditLog } from '../../audit';
import { ChainProgress } from '../../chains';
import { Ledger } from '../ledger';
import type { Transfer } from '../transfer';
import { TransfersService } from '../transfers.service';
import type { SettleDto } from './disputes.dto';

/** Lets a person decide on a transfer that the endpoints cannot. */
@Injectable()
export class Settlements {
  constructor(
    private readonly ledger: Ledger,
    private readonly transfers: TransfersService,
    private readonly progress: ChainProgress,
    private readonly audit: AuditLog,
  ) {}

  async settle(caller: Caller, id: string, { status, reason }: SettleDto): Promise<Transfer> {
    const transfer = await this.transfers.get(id);
    await this.ledger.withChainLock(transfer.chainId, async (writer) => {
      const before = await writer.settle(transfer, status);
      // A check that is under way would hold the transfer again.
      await this.progress.discardReadsInFlight(writer.tx, transfer.chainId);
      const after = { status, reason };
      await this.audit.record(writer.tx, caller, { action: 'transfer.settle', targetId: id, before, after });
    });
    return this.transfers.get(id);
  }
}
