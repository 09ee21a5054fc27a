import type { Readable } from 'node:stream';
import { Controller, Get, Param, Query, Res } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import {
  ApiCsvResponse,
  ApiPaginatedResponse,
  type Page,
  PageQuery,
  ParseIdPipe,
  RequireScope,
} from '../../../platform/http';
import { CsvExports } from '../../audit';
import { AddressesService } from '../addresses.service';
import { ADDRESS_COLUMNS, AddressDto, AddressesQuery, AddressFilterQuery } from './addresses.dto';

@ApiTags('Addresses')
@Controller('api/v1')
export class AddressesController {
  constructor(
    private readonly addresses: AddressesService,
    private readonly csv: CsvExports,
  ) {}

  @Get('accounts/:id/addresses')
  @RequireScope('accounts:read')
  @ApiOperation({ summary: "List an account's addresses, in order of registration" })
  @ApiPaginatedResponse(AddressDto)
  ofAccount(
    @Param('id', ParseIdPipe) accountId: string,
    @Query() query: PageQuery,
  ): Promise<Page<AddressDto>> {
    return this.addresses.ofAccount(accountId, query);
  }

  @Get('addresses')
  @RequireScope('accounts:read')
  @ApiOperation({ summary: 'List addresses in order of registration, or find the registrations of one' })
  @ApiPaginatedResponse(AddressDto)
  search(@Query() query: AddressesQuery): Promise<Page<AddressDto>> {
    return this.addresses.search(query, query);
  }

  @Get('addresses.csv')
  @RequireScope('accounts:read')
  @ApiOperation({ summary: 'Export all addresses that pass a filter' })
  @ApiCsvResponse()
  export(
    @Query() filter: AddressFilterQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Readable> {
    return this.csv.send(reply, 'addresses', filter, ADDRESS_COLUMNS, (page) =>
      this.addresses.export(filter, page),
    );
  }

  @Get('addresses/:id')
  @RequireScope('accounts:read')
  @ApiOperation({ summary: 'Get an address' })
  @ApiOkResponse({ type: AddressDto })
  get(@Param('id', ParseIdPipe) id: string): Promise<AddressDto> {
    return this.addresses.get(id);
  }
}
