import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { Caller } from '../../../domain';
import { CurrentCaller, Operation, RequireScope } from '../../../platform/http';
import { ExplanationsService } from '../explanations.service';
import { RecoveryService } from '../recovery.service';
import { ExplainQuery, ExplanationDto, ExplanationsDto, HashParams, RecoverDto } from './explanations.dto';

@ApiTags('Transactions')
@Controller('api/v1/transactions')
export class ExplanationsController {
  constructor(
    private readonly explanations: ExplanationsService,
    private readonly recovery: RecoveryService,
  ) {}

  @Get(':hash')
  @RequireScope('transfers:read')
  @Operation('Say what became of each movement in a transaction, and what to do next', {
    type: ExplanationsDto,
  })
  async explain(@Param() { hash }: HashParams, @Query() query: ExplainQuery): Promise<ExplanationsDto> {
    return { items: await this.explanations.explain(hash, query) };
  }

  @Post(':hash/recover')
  @RequireScope('transfers:write')
  @Operation("Verify, store and announce a final transaction's transfers at one address", {
    type: ExplanationDto,
  })
  recover(
    @CurrentCaller() caller: Caller,
    @Param() { hash }: HashParams,
    @Body() body: RecoverDto,
  ): Promise<ExplanationDto> {
    return this.recovery.recover(caller, hash, body);
  }
}
