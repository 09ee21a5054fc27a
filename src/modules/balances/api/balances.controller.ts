import type { Readable } from 'node:stream';
import { Controller, Get, Query, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { CsvOperation, Operation, type Page, RequireScope } from '../../../platform/http';
import { CsvExports } from '../../audit';
import { BalancesService } from '../balances.service';
import {
  BALANCE_COLUMNS,
  BalanceDto,
  BalanceFilterQuery,
  BalancesQuery,
  BalanceTotalsDto,
} from './balances.dto';

@ApiTags('Balances')
@Controller('api/v1')
export class BalancesController {
  constructor(
    private readonly balances: BalancesService,
    private readonly csv: CsvExports,
  ) {}

  @Get('balances')
  @RequireScope('transfers:read')
  @Operation("List balances, by asset and then by address. With `min`, today's come largest first", {
    pageOf: BalanceDto,
  })
  list(@Query() query: BalancesQuery): Promise<Page<BalanceDto>> {
    return this.balances.list(query, query);
  }

  @Get('balances.csv')
  @RequireScope('transfers:read')
  @CsvOperation('Export all balances that pass a filter')
  export(
    @Query() filter: BalanceFilterQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Readable> {
    return this.csv.send(reply, 'balances', filter, BALANCE_COLUMNS, (page) =>
      this.balances.list(filter, page),
    );
  }

  @Get('balance-totals')
  @RequireScope('transfers:read')
  @Operation('Add up the balances that pass a filter, for each chain and asset', { type: BalanceTotalsDto })
  totals(@Query() filter: BalanceFilterQuery): Promise<BalanceTotalsDto> {
    return this.balances.totals(filter);
  }
}
