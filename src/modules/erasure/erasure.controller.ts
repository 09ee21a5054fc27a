import { Controller, HttpCode, HttpStatus, Param, Post } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import type { Caller } from '../../domain';
import { CurrentCaller, ParseIdPipe, RequireScope } from '../../platform/http';
import { AccountDto } from '../accounts';
import { ErasureService } from './erasure.service';

@ApiTags('Accounts')
@Controller('api/v1/accounts')
export class ErasureController {
  constructor(private readonly erasures: ErasureService) {}

  @Post(':id/erase')
  @RequireScope('admin')
  @HttpCode(HttpStatus.OK)
  @ApiOperation({ summary: "Remove an account's reference and labels for good, and disable its addresses" })
  @ApiOkResponse({ type: AccountDto })
  erase(@CurrentCaller() caller: Caller, @Param('id', ParseIdPipe) id: string): Promise<AccountDto> {
    return this.erasures.erase(caller, id);
  }
}
