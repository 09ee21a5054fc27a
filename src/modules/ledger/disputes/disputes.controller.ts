import { Body, Controller, Get, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { Caller } from '../../../domain';
import { CurrentCaller, IdParam, Operation, type Page, RequireScope } from '../../../platform/http';
import { TransferDto } from '../api/transfers.dto';
import { DisputeList } from './dispute-list';
import { DisputeDto, DisputesQuery, SettleDto } from './disputes.dto';
import { Settlements } from './settlements';

@ApiTags('Transfers')
@Controller('api/v1')
export class DisputesController {
  constructor(
    private readonly disputes: DisputeList,
    private readonly settlements: Settlements,
  ) {}

  @Get('disputes')
  @RequireScope('transfers:read')
  @Operation('List the open disputes, with what each endpoint said', { pageOf: DisputeDto })
  list(@Query() query: DisputesQuery): Promise<Page<DisputeDto>> {
    return this.disputes.list(query);
  }

  @Post('transfers/:id/settle')
  @RequireScope('admin')
  @Operation('Confirm or revert a held transfer by hand', { type: TransferDto })
  settle(
    @CurrentCaller() caller: Caller,
    @IdParam() id: string,
    @Body() body: SettleDto,
  ): Promise<TransferDto> {
    return this.settlements.settle(caller, id, body);
  }
}
