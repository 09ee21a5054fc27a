import { Module } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { PassportModule } from '@nestjs/passport';
import { AccessGuard } from './access.guard';
import { Authenticator } from './authenticator';
import { BasicStrategy } from './basic.strategy';
import { FirstAdmin } from './first-admin';
import { GuessLimiter } from './guess-limiter';
import { UsersController } from './users.controller';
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
