import { Body, Controller, Get, Patch, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { Caller } from '../../../domain';
import { CurrentCaller, IdParam, Operation, type Page, RequireScope } from '../../../platform/http';
import { AccountsService } from '../accounts.service';
import { AccountDto, AccountsQuery, CreateAccountDto, UpdateAccountDto } from './accounts.dto';

@ApiTags('Accounts')
@Controller('api/v1/accounts')
export class AccountsController {
  constructor(private readonly accounts: AccountsService) {}

  @Post()
  @RequireScope('accounts:write')
  @Operation('Create an account', { status: 201, type: AccountDto })
  create(@CurrentCaller() caller: Caller, @Body() body: CreateAccountDto): Promise<AccountDto> {
    return this.accounts.create(caller, body);
  }

  @Get()
  @RequireScope('accounts:read')
  @Operation('List accounts, oldest first', { pageOf: AccountDto })
  list(@Query() query: AccountsQuery): Promise<Page<AccountDto>> {
    return this.accounts.list(query);
  }

  @Get(':id')
  @RequireScope('accounts:read')
  @Operation('Get an account', { type: AccountDto })
  get(@IdParam() id: string): Promise<AccountDto> {
    return this.accounts.get(id);
  }

  @Patch(':id')
  @RequireScope('accounts:write')
  @Operation("Change an account's externalRef or role", { type: AccountDto })
  update(
    @CurrentCaller() caller: Caller,
    @IdParam() id: string,
    @Body() body: UpdateAccountDto,
  ): Promise<AccountDto> {
    return this.accounts.update(caller, id, body);
  }
}
