import { Controller, Get, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Operation, type Page, RequireScope } from '../../../platform/http';
import { BookingsService } from '../bookings.service';
import { AdjustmentDto, BookingsQuery, OpeningBalanceDto } from './bookings.dto';

@ApiTags('Balances')
@Controller('api/v1')
export class BookingsController {
  constructor(private readonly bookings: BookingsService) {}

  @Get('adjustments')
  @RequireScope('transfers:read')
  @Operation('List the differences that admins have booked, newest first', { pageOf: AdjustmentDto })
  listAdjustments(@Query() query: BookingsQuery): Promise<Page<AdjustmentDto>> {
    return this.bookings.listAdjustments(query, query);
  }

  @Get('opening-balances')
  @RequireScope('transfers:read')
  @Operation('List the opening amounts that were read from the chain', { pageOf: OpeningBalanceDto })
  listOpenings(@Query() query: BookingsQuery): Promise<Page<OpeningBalanceDto>> {
    return this.bookings.listOpenings(query, query);
  }
}
