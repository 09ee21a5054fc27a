import { Body, Controller, Delete, Get, Param, Patch, Post, Query, Req } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { Caller } from '../../../domain';
import {
  CurrentCaller,
  Operation,
  type Page,
  PageQuery,
  RequireScope,
  RequireUser,
} from '../../../platform/http';
import type { UserPrincipal } from '../users/user-principal';
import { presentUser } from '../users/users.presenter';
import { UsersService } from '../users/users.service';
import { CreateUserDto, UpdateUserDto, UserDto } from './users.dto';

@ApiTags('Users')
@Controller('api/v1')
export class UsersController {
  constructor(private readonly users: UsersService) {}

  @Get('me')
  @RequireUser()
  @Operation('The user whose credentials were sent', { type: UserDto })
  me(@Req() { user: principal }: { user: UserPrincipal }): UserDto {
    return presentUser(principal.user);
  }

  @Post('users')
  @RequireScope('admin')
  @Operation('Add a user', { status: 201, type: UserDto })
  create(@CurrentCaller() caller: Caller, @Body() body: CreateUserDto): Promise<UserDto> {
    return this.users.create(caller, body);
  }

  @Get('users')
  @RequireScope('admin')
  @Operation('List users by name', { pageOf: UserDto })
  list(@Query() query: PageQuery): Promise<Page<UserDto>> {
    return this.users.list(query);
  }

  @Get('users/:username')
  @RequireScope('admin')
  @Operation('Get a user', { type: UserDto })
  get(@Param('username') username: string): Promise<UserDto> {
    return this.users.get(username);
  }

  @Patch('users/:username')
  @RequireScope('admin')
  @Operation("Change a user's password or role", { type: UserDto })
  update(
    @CurrentCaller() caller: Caller,
    @Param('username') username: string,
    @Body() body: UpdateUserDto,
  ): Promise<UserDto> {
    return this.users.update(caller, username, body);
  }

  @Delete('users/:username')
  @RequireScope('admin')
  @Operation('Remove a user', { status: 204 })
  remove(@CurrentCaller() caller: Caller, @Param('username') username: string): Promise<void> {
    return this.users.remove(caller, username);
  }
}
