import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { ApiCreatedResponse, ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import type { Caller } from '../../../domain';
import { ApiPaginatedResponse, type Page, ParseIdPipe } from '../../../platform/http';
import { CurrentCaller } from '../../auth';
import { AccountsService } from '../accounts.service';
import { AccountDto, AccountsQuery, CreateAccountDto } from './accounts.dto';

@ApiTags('Accounts')
@Controller('api/v1/accounts')
export class AccountsController {
  constructor(private readonly accounts: AccountsService) {}

  @Post()
  @ApiOperation({ summary: 'Create an account' })
  @ApiCreatedResponse({ type: AccountDto })
  create(@CurrentCaller() caller: Caller, @Body() { externalRef }: CreateAccountDto): Promise<AccountDto> {
    return this.accounts.create(caller, externalRef ?? null);
  }

  @Get()
  @ApiOperation({ summary: 'List accounts, oldest first' })
  @ApiPaginatedResponse(AccountDto)
  list(@Query() query: AccountsQuery): Promise<Page<AccountDto>> {
    return this.accounts.list(query);
  }

  @Get(':id')
  @ApiOperation({ summary: 'Get an account' })
  @ApiOkResponse({ type: AccountDto })
  get(@Param('id', ParseIdPipe) id: string): Promise<AccountDto> {
    return this.accounts.get(id);
  }
}
