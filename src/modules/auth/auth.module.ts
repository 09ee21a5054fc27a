import { Module } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { PassportModule } from '@nestjs/passport';
import { AccessGuard } from './access.guard';
import { UsersController } from './api/users.controller';
import { FirstAdmin } from './first-admin';
import { Authenticator } from './sign-in/authenticator';
import { BasicStrategy } from './sign-in/basic.strategy';
import { GuessLimiter } from './sign-in/guess-limiter';
import { UsersModule } from './users.module';

@Module({
  imports: [PassportModule, UsersModule],
  controllers: [UsersController],
  providers: [
    GuessLimiter,
    Authenticator,
    BasicStrategy,
    FirstAdmin,
    { provide: APP_GUARD, useClass: AccessGuard },
  ],
})
export class AuthModule {}
