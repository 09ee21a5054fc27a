import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { AuditModule } from '../audit';
import { PasswordHasher } from './sign-in/password-hasher';
import { UserCache } from './sign-in/user-cache';
import { UserEntity } from './store/user.entity';
import { UsersRepository } from './store/users.repository';
import { UsersService } from './users.service';

/** The users without HTTP, which is all that the command line needs. */
@Module({
  imports: [TypeOrmModule.forFeature([UserEntity]), AuditModule],
  providers: [UsersRepository, UserCache, PasswordHasher, UsersService],
  exports: [UsersRepository, UserCache, PasswordHasher, UsersService],
})
export class UsersModule {}
