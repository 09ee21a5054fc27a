import { Body, Controller, Get, Param, Patch, Post, Query } from '@nestjs/common';
import { ApiCreatedResponse, ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import type { Caller } from '../../../domain';
import {
  ApiPaginatedResponse,
  CurrentCaller,
  type Page,
  ParseIdPipe,
  RequireScope,
} from '../../../platform/http';
import { AccountsService } from '../accounts.service';
import { AccountDto, AccountsQuery, CreateAccountDto, UpdateAccountDto } from './accounts.dto';

@ApiTags('Accounts')
@Controller('api/v1/accounts')
export class AccountsController {
  constructor(private readonly accounts: AccountsService) {}

  @Post()
  @RequireScope('accounts:write')
  @ApiOperation({ summary: 'Create an account' })
  @ApiCreatedResponse({ type: AccountDto })
  create(@CurrentCaller() caller: Caller, @Body() { externalRef }: CreateAccountDto): Promise<AccountDto> {
    return this.accounts.create(caller, externalRef ?? null);
  }

  @Get()
  @RequireScope('accounts:read')
  @ApiOperation({ summary: 'List accounts, oldest first' })
  @ApiPaginatedResponse(AccountDto)
  list(@Query() query: AccountsQuery): Promise<Page<AccountDto>> {
    return this.accounts.list(query);
  }

  @Get(':id')
  @RequireScope('accounts:read')
  @ApiOperation({ summary: 'Get an account' })
  @ApiOkResponse({ type: AccountDto })
  get(@Param('id', ParseIdPipe) id: string): Promise<AccountDto> {
    return this.accounts.get(id);
  }

  @Patch(':id')
  @RequireScope('accounts:write')
  @ApiOperation({ summary: "Change an account's externalRef" })
  @ApiOkResponse({ type: AccountDto })
  update(
    @CurrentCaller() caller: Caller,
    @Param('id', ParseIdPipe) id: string,
    @Body() body: UpdateAccountDto,
  ): Promise<AccountDto> {
    return this.accounts.update(caller, id, body);
  }
}
