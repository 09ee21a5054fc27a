import { Command, CommandRunner } from 'nest-commander';
import { StartupError } from '../platform/config';
import { Migrator, withDatabase } from '../platform/database';
import { ChainFamilies } from '../providers';
import { loadSettings } from '../settings';
import { recordOfMigrations } from './command-line';

const ACTIONS = new Map<string, (migrator: Migrator) => Promise<string[]>>([
  ['up', async (migrator) => (await migrator.up()).map((name) => `Applied ${name}`)],
  ['down', async (migrator) => [await migrator.down()].flatMap((name) => (name ? `Undid ${name}` : []))],
  [
    'status',
    async (migrator) =>
      (await migrator.status()).map(({ name, applied }) => `${applied ? 'applied' : 'pending'}  ${name}`),
  ],
]);

@Command({
  name: 'migrate',
  arguments: '[action]',
  description: 'Change the schema of the database',
  argsDescription: {
    action: 'up (the default) applies all, down undoes the newest with what it stored, status lists them',
  },
})
export class MigrateCommand extends CommandRunner {
  constructor(private readonly families: ChainFamilies) {
    super();
  }

  async run([name = 'up']: string[]): Promise<void> {
    const action = ACTIONS.get(name);
    if (!action) throw new StartupError('The action must be up, down or status.');
    const { config } = loadSettings(process.env, this.families);
    const lines = await withDatabase(config, (database) =>
      action(new Migrator(database, recordOfMigrations)),
    );
    console.log(lines.join('\n') || 'Nothing to do.');
  }
}
