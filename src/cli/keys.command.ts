import { Command, CommandRunner, Option, SubCommand } from 'nest-commander';
import { InvalidInputError } from '../domain';
import { ApiKeysService, CreateApiKeyDto } from '../modules/auth';
import { splitAtCommas, StartupError } from '../platform/config';
import { ParseIdPipe, validateDto } from '../platform/http';
import { COMMAND_LINE } from './command-line';
import { CredentialsCommand } from './credentials-command';

@SubCommand({ name: 'add', arguments: '<name>', description: 'Make an API key, and print it' })
class AddKey extends CredentialsCommand {
  async run(
    [name]: [string],
    { scopes, expiresAt }: { scopes?: string[]; expiresAt?: string },
  ): Promise<void> {
    const wanted = validateDto(CreateApiKeyDto, { name, scopes, expiresAt });
    if (Array.isArray(wanted)) throw new InvalidInputError(wanted);
    // Only the key is printed, so that a script can take it.
    await this.withService(ApiKeysService, async (keys) =>
      console.log((await keys.create(COMMAND_LINE, wanted)).key),
    );
  }

  @Option({ flags: '--scopes <scopes>', description: 'with commas between, such as metrics,transfers:read' })
  parseScopes(text: string, earlier: string[] = []): string[] {
    return [...earlier, ...splitAtCommas(text)];
  }

  @Option({ flags: '--expires-at <time>', description: 'such as 2028-01-31 (default: never)' })
  parseExpiresAt(text: string): string {
    return text;
  }
}

@SubCommand({ name: 'list', description: 'List the API keys: id, name, scopes, expiry and last use' })
class ListKeys extends CredentialsCommand {
  run(): Promise<void> {
    const time = (date: Date | null): string => date?.toISOString() ?? 'never';
    return this.withService(ApiKeysService, (keys) =>
      this.printAll(
        (query) => keys.list(query),
        (key) => [key.id, key.name, key.scopes.join(), time(key.expiresAt), time(key.lastUsedAt)].join('\t'),
      ),
    );
  }
}

@SubCommand({ name: 'remove', arguments: '<id>', description: 'Remove an API key' })
class RemoveKey extends CredentialsCommand {
  async run([given]: [string]): Promise<void> {
    const id = new ParseIdPipe().transform(given);
    await this.withService(ApiKeysService, async (keys) => {
      await keys.remove(COMMAND_LINE, id);
      console.log(`Removed ${id}.`);
    });
  }
}

@Command({ name: 'keys', description: 'Manage API keys', subCommands: [AddKey, ListKeys, RemoveKey] })
export class KeysCommand extends CommandRunner {
  run(): Promise<void> {
    return Promise.reject(new StartupError(this.command.helpInformation()));
  }
}
