import { Controller, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { Caller } from '../../domain';
import { CurrentCaller, IdParam, Operation, RequireScope } from '../../platform/http';
import { AccountDto } from '../accounts';
import { ErasureService } from './erasure.service';

@ApiTags('Accounts')
@Controller('api/v1/accounts')
export class ErasureController {
  constructor(private readonly erasures: ErasureService) {}

  @Post(':id/erase')
  @RequireScope('admin')
  @Operation("Remove an account's reference and labels for good, and disable its addresses", {
    type: AccountDto,
  })
  erase(@CurrentCaller() caller: Caller, @IdParam() id: string): Promise<AccountDto> {
    return this.erasures.erase(caller, id);
  }
}
