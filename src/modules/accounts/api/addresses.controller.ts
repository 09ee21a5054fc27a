import type { Readable } from 'node:stream';
import { Controller, Get, Query, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { CsvOperation, IdParam, Operation, type Page, PageQuery, RequireScope } from '../../../platform/http';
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
  @Operation("List an account's addresses, in order of registration", { pageOf: AddressDto })
  ofAccount(@IdParam() accountId: string, @Query() query: PageQuery): Promise<Page<AddressDto>> {
    return this.addresses.ofAccount(accountId, query);
  }

  @Get('addresses')
  @RequireScope('accounts:read')
  @Operation('List addresses in order of registration, or find the registrations of one', {
    pageOf: AddressDto,
  })
  search(@Query() query: AddressesQuery): Promise<Page<AddressDto>> {
    return this.addresses.search(query, query);
  }

  @Get('addresses.csv')
  @RequireScope('accounts:read')
  @CsvOperation('Export all addresses that pass a filter')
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
  @Operation('Get an address', { type: AddressDto })
  get(@IdParam() id: string): Promise<AddressDto> {
    return this.addresses.get(id);
  }
}
