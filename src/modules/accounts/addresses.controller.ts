import { Body, Controller, Get, Patch, Post, Query, Res } from '@nestjs/common';
import { ApiBody, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { Answers, AnswersPage, BodyLimit, IdParam, type Page, PageQuery } from '../../platform/http';
import { located, RunDto, SyncRequestDto } from '../sync-runs';
import {
  AddressDto,
  AddressesQuery,
  BulkQuery,
  BulkRequestDto,
  BulkResultDto,
  RegisterAddressDto,
  UpdateAddressDto,
} from './addresses.dto';
import { AddressesService } from './addresses.service';
import { BulkRegistration } from './bulk-registration';

@ApiTags('Addresses')
@Controller('api/v1')
export class AddressesController {
  constructor(
    private readonly addresses: AddressesService,
    private readonly bulk: BulkRegistration,
  ) {}

  @Post('accounts/:id/addresses')
  @Answers(201, 'Watch an address for an account', AddressDto)
  register(@IdParam() accountId: string, @Body() body: RegisterAddressDto): Promise<AddressDto> {
    return this.addresses.register(accountId, body);
  }

  @Get('accounts/:id/addresses')
  @AnswersPage("List an account's addresses, in order of registration", AddressDto)
  ofAccount(@IdParam() accountId: string, @Query() query: PageQuery): Promise<Page<AddressDto>> {
    return this.addresses.ofAccount(accountId, query);
  }

  @Post('addresses/bulk')
  @Answers(200, 'Watch up to 10,000 addresses, all or none', BulkResultDto)
  @ApiBody({ type: BulkRequestDto })
  @BodyLimit(16)
  registerMany(@Body() body: unknown, @Query() query: BulkQuery): Promise<BulkResultDto> {
    return this.bulk.register(body, query);
  }

  @Get('addresses')
  @AnswersPage('Find the registrations of an address', AddressDto)
  search(@Query() query: AddressesQuery): Promise<Page<AddressDto>> {
    return this.addresses.search(query);
  }

  @Get('addresses/:id')
  @Answers(200, 'Get an address', AddressDto)
  get(@IdParam() id: string): Promise<AddressDto> {
    return this.addresses.get(id);
  }

  @Patch('addresses/:id')
  @Answers(200, "Change an address's status, label or fromBlock", AddressDto)
  update(@IdParam() id: string, @Body() body: UpdateAddressDto): Promise<AddressDto> {
    return this.addresses.update(id, body);
  }

  @Post('addresses/:id/sync')
  @Answers(202, "Fetch an address's history", RunDto)
  async sync(
    @IdParam() id: string,
    @Body() body: SyncRequestDto,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<RunDto> {
    return located(await this.addresses.sync(id, body.fromBlock), reply);
  }
}
