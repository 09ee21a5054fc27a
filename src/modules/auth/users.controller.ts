import { Body, Controller, Delete, Get, Param, Patch, Post, Query, Req } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { AdminChanges, Answers, AnswersPage, type Page, PageQuery } from '../../platform/http';
import type { AuthenticatedRequest } from './access.guard';
import { CreateUserDto, presentUser, UpdateUserDto, UserDto } from './users.dto';
import { UsersService } from './users.service';

@ApiTags('Users')
@AdminChanges()
@Controller('api/v1')
export class UsersController {
  constructor(private readonly users: UsersService) {}

  @Get('me')
  @Answers(200, 'The user whose credentials were sent', UserDto)
  me(@Req() request: AuthenticatedRequest): UserDto {
    return presentUser(request.user);
  }

  @Post('users')
  @Answers(201, 'Add a user', UserDto)
  create(@Body() body: CreateUserDto): Promise<UserDto> {
    return this.users.create(body);
  }

  @Get('users')
  @AnswersPage('List users by name', UserDto)
  list(@Query() query: PageQuery): Promise<Page<UserDto>> {
    return this.users.list(query);
  }

  @Get('users/:username')
  @Answers(200, 'Get a user', UserDto)
  get(@Param('username') username: string): Promise<UserDto> {
    return this.users.get(username);
  }

  @Patch('users/:username')
  @Answers(200, "Change a user's password or role", UserDto)
  update(@Param('username') username: string, @Body() body: UpdateUserDto): Promise<UserDto> {
    return this.users.update(username, body);
  }

  @Delete('users/:username')
  @Answers(204, 'Remove a user')
  remove(@Param('username') username: string): Promise<void> {
    return this.users.remove(username);
  }
}
