import { Module } from '@nestjs/common';
import { CommandFactory } from 'nest-commander';
import { DomainError } from '../domain';
import { StartupError } from '../platform/config';
import { DatabaseError } from '../platform/database';
import { ChainFamiliesModule } from '../providers';
import { FAMILY_MODULES } from '../providers/family-modules';
import { readEnvFile } from './env-file';
import { CheckCommand } from './check/check.command';
import { ImportCommand } from './import/import.command';
import { KeysCommand } from './keys.command';
import { MigrateCommand } from './migrate.command';
import { ServeCommand } from './serve.command';
import { UsersCommand } from './users.command';

@Module({
  imports: [ChainFamiliesModule.register(FAMILY_MODULES)],
  providers: [
    ServeCommand,
    MigrateCommand,
    ...UsersCommand.registerWithSubCommands(),
    ...KeysCommand.registerWithSubCommands(),
    ImportCommand,
    CheckCommand,
  ],
})
class CliModule {}

export async function runCli(): Promise<void> {
  try {
    // Variables that are already set win.
    for (const [name, value] of Object.entries(readEnvFile('.env'))) process.env[name] ??= value;
    await CommandFactory.run(CliModule, { cliName: 'asset-sync', logger: false, serviceErrorHandler: fail });
  } catch (error) {
    fail(error as Error);
  }
  // Exit outright, since a connection to a frozen peer could keep the process alive. First let all output be written.
  process.stdout.write('', () => process.stderr.write('', () => process.exit()));
}

function fail(error: Error): void {
  const isExplained =
    error instanceof StartupError || error instanceof DomainError || error instanceof DatabaseError;
  process.stderr.write(`${isExplained ? error.message : String(error.stack)}\n`);
  process.exitCode = 1;
}
