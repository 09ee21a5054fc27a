import { Body, Controller, Delete, Post, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import type { Caller } from '../../../domain';
import {
  BodyLimit,
  CurrentCaller,
  KIB,
  Operation,
  Problem,
  Public,
  RequireUser,
} from '../../../platform/http';
import { sessionToken, setSessionCookie } from '../sessions/session-cookie';
import { SessionsService } from '../sessions/sessions.service';
import { Authenticator } from '../sign-in/authenticator';
import { principalOf } from '../users/user-principal';
import { presentUser } from '../users/users.presenter';
import { SignInDto, UserDto } from './users.dto';

@ApiTags('Users')
@Controller('api/v1/session')
export class SessionController {
  constructor(
    private readonly authenticator: Authenticator,
    private readonly sessions: SessionsService,
  ) {}

  @Post()
  @Public()
  @BodyLimit(8 * KIB)
  @Operation('Sign in, and get a session cookie', { status: 201, type: UserDto, security: [] })
  async start(
    @CurrentCaller() caller: Caller,
    @Body() login: SignInDto,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<UserDto> {
    const user = await this.authenticator.authenticate(login, reply.request);
    const token = user && (await this.sessions.start({ ...caller, name: user.username }, user));
    if (!user || !token) throw new Problem(401, 'unauthorized', 'The username or the password is wrong.');
    reply.request.user = principalOf(user);
    setSessionCookie(reply, token);
    return presentUser(user);
  }

  @Delete()
  @RequireUser()
  @Operation("Sign out, and end the cookie's session", { status: 204 })
  async end(@CurrentCaller() caller: Caller, @Res({ passthrough: true }) reply: FastifyReply): Promise<void> {
    const token = sessionToken(reply.request);
    if (token) await this.sessions.end(caller, token);
    setSessionCookie(reply, null);
  }
}
