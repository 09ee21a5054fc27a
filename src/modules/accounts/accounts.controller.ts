import { Body, Controller, Get, Post, Query, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { Answers, AnswersPage, IdParam, type Page } from '../../platform/http';
import { located, RunDto, SyncRequestDto } from '../sync-runs';
import { AccountDto, AccountsQuery, CreateAccountDto } from './accounts.dto';
import { AccountsService } from './accounts.service';

@ApiTags('Accounts')
@Controller('api/v1/accounts')
export class AccountsController {
  constructor(private readonly accounts: AccountsService) {}

  @Post()
  @Answers(201, 'Create an account', AccountDto)
  create(@Body() { externalRef }: CreateAccountDto): Promise<AccountDto> {
    return this.accounts.create(externalRef ?? null);
  }

  @Get()
  @AnswersPage('List accounts, oldest first', AccountDto)
  list(@Query() query: AccountsQuery): Promise<Page<AccountDto>> {
    return this.accounts.list(query);
  }

  @Get(':id')
  @Answers(200, 'Get an account', AccountDto)
  get(@IdParam() id: string): Promise<AccountDto> {
    return this.accounts.get(id);
  }

  @Post(':id/sync')
  @Answers(202, "Fetch the history of all of an account's addresses", RunDto)
  async sync(
    @IdParam() id: string,
    @Body() body: SyncRequestDto,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<RunDto> {
    return located(await this.accounts.sync(id, body.fromBlock), reply);
  }
}
