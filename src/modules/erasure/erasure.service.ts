import { Injectable } from '@nestjs/common';
import type { Caller } from '../../domain';
import { type AccountDto, AccountEraser, AccountsService } from '../accounts';
import { DeliveriesService } from '../webhooks';

/** Events need no step here: they get an account's reference only when they are read. */
@Injectable()
export class ErasureService {
  constructor(
    private readonly accounts: AccountsService,
    private readonly eraser: AccountEraser,
    private readonly deliveries: DeliveriesService,
  ) {}

  /** Resolves when everything is erased. If the erasure is cut short, `ErasureJob` finishes it. */
  async erase(caller: Caller, accountId: string): Promise<AccountDto> {
    await this.eraser.begin(caller, accountId);
    while (await this.step(accountId));
    return this.accounts.get(accountId);
  }

  /** Does one batch of an erasure, and gives true if there is more to do. */
  async step(accountId: string): Promise<boolean> {
    if (await this.eraser.eraseSomeAddresses(accountId)) return true;
    await this.deliveries.eraseResponses(accountId);
    await this.eraser.finish(accountId);
    return false;
  }
}
