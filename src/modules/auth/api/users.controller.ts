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
import { ApiPaginatedResponse, type Page, PageQuery } from '../../../platform/http';
import { CurrentCaller, WritesRequire } from '../access.decorators';
import type { AuthenticatedRequest } from '../authenticated-request';
import { presentUser } from '../users.presenter';
import { UsersService } from '../users.service';
import { CreateUserDto, UpdateUserDto, UserDto } from './users.dto';

@ApiTags('Users')
@WritesRequire('ADMIN')
@Controller('api/v1')
export class UsersController {
  constructor(private readonly users: UsersService) {}

  @Get('me')
  @ApiOperation({ summary: 'The user whose credentials were sent' })
  @ApiOkResponse({ type: UserDto })
  me(@Req() request: AuthenticatedRequest): UserDto {
    return presentUser(request.user);
  }

  @Post('users')
  @ApiOperation({ summary: 'Add a user' })
  @ApiCreatedResponse({ type: UserDto })
  create(@CurrentCaller() caller: Caller, @Body() body: CreateUserDto): Promise<UserDto> {
    return this.users.create(caller, body);
  }

  @Get('users')
  @ApiOperation({ summary: 'List users by name' })
  @ApiPaginatedResponse(UserDto)
  list(@Query() query: PageQuery): Promise<Page<UserDto>> {
    return this.users.list(query);
  }

  @Get('users/:username')
  @ApiOperation({ summary: 'Get a user' })
  @ApiOkResponse({ type: UserDto })
  get(@Param('username') username: string): Promise<UserDto> {
    return this.users.get(username);
  }

  @Patch('users/:username')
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
  @HttpCode(HttpStatus.NO_CONTENT)
  @ApiOperation({ summary: 'Remove a user' })
  @ApiNoContentResponse()
  remove(@CurrentCaller() caller: Caller, @Param('username') username: string): Promise<void> {
    return this.users.remove(caller, username);
  }
}
