import { Controller, Get, Param, Query } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import { ApiPaginatedResponse, type Page, PageQuery, ParseIdPipe } from '../../../platform/http';
import { AddressesService } from '../addresses.service';
import { AddressDto, AddressesQuery } from './addresses.dto';

@ApiTags('Addresses')
@Controller('api/v1')
export class AddressesController {
  constructor(private readonly addresses: AddressesService) {}

  @Get('accounts/:id/addresses')
  @ApiOperation({ summary: "List an account's addresses, in order of registration" })
  @ApiPaginatedResponse(AddressDto)
  ofAccount(
    @Param('id', ParseIdPipe) accountId: string,
    @Query() query: PageQuery,
  ): Promise<Page<AddressDto>> {
    return this.addresses.ofAccount(accountId, query);
  }

  @Get('addresses')
  @ApiOperation({ summary: 'Find the registrations of an address' })
  @ApiPaginatedResponse(AddressDto)
  search(@Query() query: AddressesQuery): Promise<Page<AddressDto>> {
    return this.addresses.search(query);
  }

  @Get('addresses/:id')
  @ApiOperation({ summary: 'Get an address' })
  @ApiOkResponse({ type: AddressDto })
  get(@Param('id', ParseIdPipe) id: string): Promise<AddressDto> {
    return this.addresses.get(id);
  }
}
