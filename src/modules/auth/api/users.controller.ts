import {
  Body,
  Controller,
  Delete,
  Get,
  HttpCode,
  HttpStatus,
  Param,
  Patch,
  Post,
  Query,
  Req,
} from '@nestjs/common';
import {
  ApiCreatedResponse,
  ApiNoContentResponse,
  ApiOkResponse,
  ApiOperation,
  ApiTags,
} from '@nestjs/swagger';
import type { Caller } from '../../../domain';
import {
  ApiPaginatedResponse,
  CurrentCaller,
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
  @ApiOperation({ summary: 'The user whose credentials were sent' })
  @ApiOkResponse({ type: UserDto })
  me(@Req() { user: principal }: { user: UserPrincipal }): UserDto {
    return presentUser(principal.user);
  }

  @Post('users')
  @RequireScope('admin')
  @ApiOperation({ summary: 'Add a user' })
  @ApiCreatedResponse({ type: UserDto })
  create(@CurrentCaller() caller: Caller, @Body() body: CreateUserDto): Promise<UserDto> {
    return this.users.create(caller, body);
  }

  @Get('users')
  @RequireScope('admin')
  @ApiOperation({ summary: 'List users by name' })
  @ApiPaginatedResponse(UserDto)
  list(@Query() query: PageQuery): Promise<Page<UserDto>> {
    return this.users.list(query);
  }

  @Get('users/:username')
  @RequireScope('admin')
  @ApiOperation({ summary: 'Get a user' })
  @ApiOkResponse({ type: UserDto })
  get(@Param('username') username: string): Promise<UserDto> {
    return this.users.get(username);
  }

  @Patch('users/:username')
  @RequireScope('admin')
  @ApiOperation({ summary: "Change a user's password or role" })
  @ApiOkResponse({ type: UserDto })
  update(
    @CurrentCaller() caller: Caller,
    @Param('username') username: string,
    @Body() body: UpdateUserDto,
  ): Promise<UserDto> {
    return this.users.update(caller, username, body);
  }

  @Delete('users/:username')
  @RequireScope('admin')
  @HttpCode(HttpStatus.NO_CONTENT)
  @ApiOperation({ summary: 'Remove a user' })
  @ApiNoContentResponse()
  remove(@CurrentCaller() caller: Caller, @Param('username') username: string): Promise<void> {
    return this.users.remove(caller, username);
  }
}
