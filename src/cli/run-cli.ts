import { existsSync } from 'node:fs';
import { Module } from '@nestjs/common';
import { CommandFactory } from 'nest-commander';
import { DomainError } from '../domain';
import { StartupError } from '../platform/config';
import { DatabaseError } from '../platform/database';
import { ChainFamiliesModule } from '../providers';
import { FAMILY_MODULES } from '../providers/family-modules';
import { ImportCommand } from './import/import.command';
import { MigrateCommand } from './migrate.command';
import { ServeCommand } from './serve.command';
import { UsersCommand } from './users.command';

@Module({
  imports: [ChainFamiliesModule.register(FAMILY_MODULES)],
  providers: [ServeCommand, MigrateCommand, ...UsersCommand.registerWithSubCommands(), ImportCommand],
})
class CliModule {}

export async function runCli(): Promise<void> {
  // Variables that are already set win.
  if (existsSync('.env')) process.loadEnvFile();
  await CommandFactory.run(CliModule, {
    cliName: 'asset-sync',
    logger: false,
    serviceErrorHandler: (error) => {
      const isExplained =
        error instanceof StartupError || error instanceof DomainError || error instanceof DatabaseError;
      process.stderr.write(`${isExplained ? error.message : String(error.stack)}\n`);
      process.exitCode = 1;
    },
  });
  // Exit outright, since a connection to a frozen peer could keep the process alive. First let all output be written.
  process.stdout.write('', () => process.stderr.write('', () => process.exit()));
}
