import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { PasswordHasher } from './password-hasher';
import { UserCache } from './user-cache';
import { User } from './user.entity';
import { UsersRepository } from './users.repository';
import { UsersService } from './users.service';

/** The users without HTTP, which is all that the command line needs. */
@Module({
  imports: [TypeOrmModule.forFeature([User])],
  providers: [UsersRepository, UserCache, PasswordHasher, UsersService],
  exports: [UsersRepository, UserCache, PasswordHasher, UsersService],
})
export class UsersModule {}
