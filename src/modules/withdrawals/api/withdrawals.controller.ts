import type { Readable } from 'node:stream';
import { Body, Controller, Get, Post, Query, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import type { Caller } from '../../../domain';
import {
  CsvOperation,
  CurrentCaller,
  IdParam,
  Operation,
  type Page,
  RequireScope,
} from '../../../platform/http';
import { CsvExports } from '../../audit';
import { Resolutions } from '../resolutions';
import { WithdrawalsService } from '../withdrawals.service';
import {
  ResolveDto,
  toRow,
  WITHDRAWAL_COLUMNS,
  WithdrawalDto,
  WithdrawalFilterQuery,
  WithdrawalsQuery,
} from './withdrawals.dto';

@ApiTags('Withdrawals')
@Controller('api/v1')
export class WithdrawalsController {
  constructor(
    private readonly withdrawals: WithdrawalsService,
    private readonly resolutions: Resolutions,
    private readonly csv: CsvExports,
  ) {}

  @Get('withdrawals')
  @RequireScope('watches:read')
  @Operation('List withdrawals, newest first', { pageOf: WithdrawalDto })
  list(@Query() query: WithdrawalsQuery): Promise<Page<WithdrawalDto>> {
    return this.withdrawals.list(query, query);
  }

  @Get('withdrawals.csv')
  @RequireScope('watches:read')
  @CsvOperation('Export all withdrawals that pass a filter')
  export(
    @Query() filter: WithdrawalFilterQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Readable> {
    return this.csv.send(reply, 'withdrawals', filter, WITHDRAWAL_COLUMNS, async (query) => {
      const { items, nextCursor } = await this.withdrawals.list(filter, query);
      return { items: items.map(toRow), nextCursor };
    });
  }

  @Get('withdrawals/:id')
  @RequireScope('watches:read')
  @Operation('Get a withdrawal', { type: WithdrawalDto })
  get(@IdParam() id: string): Promise<WithdrawalDto> {
    return this.withdrawals.get(id);
  }

  @Post('withdrawals/:id/resolve')
  @RequireScope('admin')
  @Operation('Settle a withdrawal that is in review, or whose attempts no node has', { type: WithdrawalDto })
  resolve(
    @CurrentCaller() caller: Caller,
    @IdParam() id: string,
    @Body() body: ResolveDto,
  ): Promise<WithdrawalDto> {
    return this.resolutions.resolve(caller, id, body);
  }
}
