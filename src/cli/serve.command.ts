import { setFlagsFromString } from 'node:v8';
import { Logger } from '@nestjs/common';
import { Command, CommandRunner } from 'nest-commander';
import { withDatabase } from '../platform/database';
import { within } from '../platform/jobs';
import { ChainFamilies } from '../providers';
import { FAMILY_MODULES } from '../providers/family-modules';
import { loadSettings } from '../settings';
import { startService } from '../start-service';

/** The time allowed after the drain for releasing leases and closing connections. */
const CLOSING_MS = 8000;

@Command({ name: 'serve', description: 'Migrate the database, then run the service until SIGTERM or SIGINT' })
export class ServeCommand extends CommandRunner {
  private readonly logger = new Logger('Service');

  constructor(private readonly families: ChainFamilies) {
    super();
  }

  async run(): Promise<void> {
    const settings = loadSettings(process.env, this.families);
    const { config } = settings;
    // On a large machine V8 lets garbage grow to three times what is live. A rescan would then pass 400 MB.
    setFlagsFromString('--heap-growing-percent=100');
    // Listen for signals from the start, so that a signal during start-up still ends in an orderly close.
    const signalled = new Promise<string>((resolve) => process.on('SIGTERM', resolve).on('SIGINT', resolve));

    await withDatabase(config, async (database) => {
      const app = await startService(settings, database, FAMILY_MODULES);
      const storage = database.embedded
        ? `the embedded database in ${config.database.dataDir}`
        : 'PostgreSQL';
      this.logger.log(`Listening on ${await app.getUrl()} in the role ${config.role}, on ${storage}`);

      this.logger.log(`Shutting down on ${await signalled}`);
      const drainMs = Math.max(config.worker.shutdownTimeoutMs, config.http.shutdownDelayMs);
      const closed = await within(
        drainMs + CLOSING_MS,
        app.close().then(() => true),
      );
      if (!closed) this.logger.warn('Leaving with connections still open');
    });
  }
}
