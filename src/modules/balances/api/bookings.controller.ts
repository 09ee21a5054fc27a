import { Controller, Get, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { ApiPaginatedResponse, type Page, RequireScope } from '../../../platform/http';
import { BookingsService } from '../bookings.service';
import { AdjustmentDto, BookingsQuery, OpeningBalanceDto } from './bookings.dto';

@ApiTags('Balances')
@Controller('api/v1')
export class BookingsController {
  constructor(private readonly bookings: BookingsService) {}

  @Get('adjustments')
  @RequireScope('transfers:read')
  @ApiOperation({ summary: 'List the differences that admins have booked, newest first' })
  @ApiPaginatedResponse(AdjustmentDto)
  listAdjustments(@Query() query: BookingsQuery): Promise<Page<AdjustmentDto>> {
    return this.bookings.listAdjustments(query, query);
  }

  @Get('opening-balances')
  @RequireScope('transfers:read')
  @ApiOperation({ summary: 'List the opening amounts that were read from the chain' })
  @ApiPaginatedResponse(OpeningBalanceDto)
  listOpenings(@Query() query: BookingsQuery): Promise<Page<OpeningBalanceDto>> {
    return this.bookings.listOpenings(query, query);
  }
}
