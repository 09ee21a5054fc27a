import { Injectable } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { Command, CommandRunner, Option, SubCommand } from 'nest-commander';
import { type Caller, type Role, ROLES } from '../domain';
import { UsersModule, UsersService } from '../modules/auth';
import { ConfigModule, StartupError } from '../platform/config';
import { DatabaseModule, Migrator, withDatabase } from '../platform/database';
import { ChainFamilies } from '../providers';
import { loadSettings } from '../settings';
import { readPassword } from './read-password';

const COMMAND_LINE: Caller = { name: 'command line' };

/** Works straight on the database, so that it helps when nobody can sign in. */
@Injectable()
abstract class UsersSubCommand extends CommandRunner {
  constructor(private readonly families: ChainFamilies) {
    super();
  }

  protected withUsers(work: (users: UsersService) => Promise<void>): Promise<void> {
    const { config } = loadSettings(process.env, this.families);
    return withDatabase(config, async (database) => {
      await new Migrator(database).up();
      const root = {
        module: UsersModule,
        imports: [ConfigModule.forRoot(config), DatabaseModule.forRoot(database)],
      };
      const context = await NestFactory.createApplicationContext(root, {
        logger: false,
        abortOnError: false,
      });
      try {
        await work(context.get(UsersService));
      } finally {
        await context.close();
      }
    });
  }
}

@SubCommand({
  name: 'add',
  arguments: '<username>',
  description: 'Add a user, with the password from standard input',
})
class AddUser extends UsersSubCommand {
  async run([username]: [string], { role = 'READ' }: { role?: Role }): Promise<void> {
    const password = await readPassword();
    await this.withUsers(async (users) => {
      await users.create(COMMAND_LINE, { username, password, role });
      console.log(`Added ${username} with the role ${role}.`);
    });
  }

  @Option({ flags: '--role <role>', description: 'READ (the default), OPERATOR or ADMIN' })
  parseRole(text: string): Role {
    const role = ROLES.find((each) => each === text.toUpperCase());
    if (!role) throw new StartupError(`The role must be one of ${ROLES.join(', ')}.`);
    return role;
  }
}

@SubCommand({ name: 'list', description: 'List the users and their roles' })
class ListUsers extends UsersSubCommand {
  run(): Promise<void> {
    return this.withUsers(async (users) => {
      let cursor: string | undefined;
      do {
        const page = await users.list({ cursor, limit: 1000 });
        for (const { username, role } of page.items) console.log(`${role.padEnd(8)}  ${username}`);
        cursor = page.nextCursor ?? undefined;
      } while (cursor);
    });
  }
}

@SubCommand({
  name: 'passwd',
  arguments: '<username>',
  description: "Set a user's password from standard input",
})
class SetPassword extends UsersSubCommand {
  async run([username]: [string]): Promise<void> {
    const password = await readPassword();
    await this.withUsers(async (users) => {
      await users.update(COMMAND_LINE, username, { password });
      console.log(`Changed the password of ${username}.`);
    });
  }
}

@SubCommand({ name: 'remove', arguments: '<username>', description: 'Remove a user' })
class RemoveUser extends UsersSubCommand {
  run([username]: [string]): Promise<void> {
    return this.withUsers(async (users) => {
      await users.remove(COMMAND_LINE, username);
      console.log(`Removed ${username}.`);
    });
  }
}

@Command({
  name: 'users',
  description: 'Manage the users of the API',
  subCommands: [AddUser, ListUsers, SetPassword, RemoveUser],
})
export class UsersCommand extends CommandRunner {
  run(): Promise<void> {
    return Promise.reject(new StartupError(this.command.helpInformation()));
  }
}
