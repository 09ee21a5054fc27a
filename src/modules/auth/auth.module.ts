import { Module } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { PassportModule } from '@nestjs/passport';
import { AuditModule } from '../audit';
import { AccessGuard } from './access.guard';
import { ApiKeysController } from './api/api-keys.controller';
import { SessionController } from './api/session.controller';
import { UsersController } from './api/users.controller';
import { CredentialsModule } from './credentials.module';
import { ApiKeyStrategy } from './keys/api-key.strategy';
import { SessionStrategy } from './sessions/session.strategy';
import { SessionsService } from './sessions/sessions.service';
import { Authenticator } from './sign-in/authenticator';
import { BasicStrategy } from './sign-in/basic.strategy';
import { FailedSignIns } from './sign-in/failed-sign-ins';
import { GuessLimiter } from './sign-in/guess-limiter';
import { FirstAdmin } from './users/first-admin';

@Module({
  imports: [PassportModule, AuditModule, CredentialsModule],
  controllers: [UsersController, ApiKeysController, SessionController],
  providers: [
    GuessLimiter,
    FailedSignIns,
    Authenticator,
    SessionsService,
    ApiKeyStrategy,
    BasicStrategy,
    SessionStrategy,
    FirstAdmin,
    { provide: APP_GUARD, useClass: AccessGuard },
  ],
})
export class AuthModule {}
