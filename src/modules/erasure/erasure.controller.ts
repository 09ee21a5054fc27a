import { Body, Controller, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { Caller } from '../../domain';
import { CurrentCaller, IdParam, Operation, RequireScope } from '../../platform/http';
import { AccountDto } from '../accounts';
import { ErasedTextDto, EraseTextDto } from './erasure.dto';
import { ErasureService } from './erasure.service';
import { TextEraser } from './text-eraser';

@ApiTags('Accounts')
@Controller('api/v1')
export class ErasureController {
  constructor(
    private readonly erasures: ErasureService,
    private readonly texts: TextEraser,
  ) {}

  @Post('accounts/:id/erase')
  @RequireScope('admin')
  @Operation("Remove an account's reference and labels for good, and disable its addresses", {
    type: AccountDto,
  })
  erase(@CurrentCaller() caller: Caller, @IdParam() id: string): Promise<AccountDto> {
    return this.erasures.erase(caller, id);
  }

  @Post('erasures')
  @RequireScope('admin')
  @Operation("Remove a watch's reference, or a reason that an admin gave, for good", { type: ErasedTextDto })
  eraseText(@CurrentCaller() caller: Caller, @Body() { text }: EraseTextDto): Promise<ErasedTextDto> {
    return this.texts.erase(caller, text);
  }
}
