import { Command, CommandRunner, Option, SubCommand } from 'nest-commander';
import { type Role, ROLES } from '../domain';
import { UsersService } from '../modules/auth';
import { StartupError } from '../platform/config';
import { COMMAND_LINE } from './command-line';
import { CredentialsCommand } from './credentials-command';
import { readPassword } from './read-password';

@SubCommand({
  name: 'add',
  arguments: '<username>',
  description: 'Add a user, with the password from standard input',
})
class AddUser extends CredentialsCommand {
  async run([username]: [string], { role = 'READ' }: { role?: Role }): Promise<void> {
    const password = await readPassword();
    await this.withService(UsersService, async (users) => {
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
class ListUsers extends CredentialsCommand {
  run(): Promise<void> {
    return this.withService(UsersService, (users) =>
      this.printAll(
        (query) => users.list(query),
        ({ username, role }) => `${role.padEnd(8)}  ${username}`,
      ),
    );
  }
}

@SubCommand({
  name: 'passwd',
  arguments: '<username>',
  description: "Set a user's password from standard input",
})
class SetPassword extends CredentialsCommand {
  async run([username]: [string]): Promise<void> {
    const password = await readPassword();
    await this.withService(UsersService, async (users) => {
      await users.update(COMMAND_LINE, username, { password });
      console.log(`Changed the password of ${username}.`);
    });
  }
}

@SubCommand({ name: 'remove', arguments: '<username>', description: 'Remove a user' })
class RemoveUser extends CredentialsCommand {
  run([username]: [string]): Promise<void> {
    return this.withService(UsersService, async (users) => {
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
