import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { AuditModule } from '../audit';
import { ApiKeyCache } from './keys/api-key-cache';
import { ApiKeysService } from './keys/api-keys.service';
import { SessionCache } from './sessions/session-cache';
import { PasswordHasher } from './sign-in/password-hasher';
import { ApiKeyEntity } from './store/api-key.entity';
import { ApiKeysRepository } from './store/api-keys.repository';
import { SessionEntity } from './store/session.entity';
import { SessionsRepository } from './store/sessions.repository';
import { UserEntity } from './store/user.entity';
import { UsersRepository } from './store/users.repository';
import { UserCache } from './users/user-cache';
import { UsersService } from './users/users.service';

const PROVIDERS = [
  UsersRepository,
  UserCache,
  PasswordHasher,
  UsersService,
  SessionsRepository,
  SessionCache,
  ApiKeysRepository,
  ApiKeyCache,
  ApiKeysService,
];

/** Users and API keys without HTTP, which is all that the command line needs. */
@Module({
  imports: [TypeOrmModule.forFeature([UserEntity, SessionEntity, ApiKeyEntity]), AuditModule],
  providers: PROVIDERS,
  exports: PROVIDERS,
})
export class CredentialsModule {}
