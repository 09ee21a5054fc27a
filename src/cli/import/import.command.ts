import { statSync } from 'node:fs';
import { SingleBar } from 'cli-progress';
import { Command, CommandRunner, Option } from 'nest-commander';
import { StartupError } from '../../platform/config';
import { ChainFamilies } from '../../providers';
import { Importer, type Progress } from './importer';
import type { KnownChain } from './row';
import { ServiceClient } from './service-client';
import { Sheet } from './sheet';

const DEFAULT_URL = 'http://127.0.0.1:8080';

/** Shows progress: a bar for each pass on a terminal, and a line every few seconds in a log. */
class ProgressBars implements Progress {
  private bar: SingleBar | undefined;
  private shownBytes = 0;

  constructor(private readonly fileBytes: number) {}

  begin(title: string): void {
    this.end(true);
    this.bar = new SingleBar({
      format: `${title.padEnd(15)} [{bar}] {percentage}%`,
      noTTYOutput: true,
      notTTYSchedule: 5000,
    });
    this.bar.start(this.fileBytes, (this.shownBytes = 0));
  }

  advance(bytesRead: number): void {
    if (bytesRead - this.shownBytes > this.fileBytes / 200) this.bar?.update((this.shownBytes = bytesRead));
  }

  badRow(line: number, message: string): void {
    const overBar = process.stderr.isTTY ? '\r\x1b[K' : '';
    // The message may quote the file, so remove control characters that a terminal would obey.
    process.stderr.write(`${overBar}Line ${line}: ${message.replace(/\p{Cc}/gu, ' ')}\n`);
  }

  end(complete: boolean): void {
    if (complete) this.bar?.update(this.fileBytes);
    this.bar?.stop();
    this.bar = undefined;
  }
}

function authorizationFrom(variables: NodeJS.ProcessEnv): string {
  const { ASSET_SYNC_API_KEY: key, ASSET_SYNC_USERNAME: username, ASSET_SYNC_PASSWORD: password } = variables;
  if (key) return `Bearer ${key.trim()}`;
  if (username && password) return `Basic ${Buffer.from(`${username}:${password}`).toString('base64')}`;
  throw new StartupError(
    'Set ASSET_SYNC_USERNAME and ASSET_SYNC_PASSWORD to a user with the role OPERATOR, ' +
      'or ASSET_SYNC_API_KEY to a key with the scopes accounts:write, chains:read and runs:write.',
  );
}

@Command({
  name: 'import',
  arguments: '<file>',
  description:
    'Register the addresses of a CSV file, with ASSET_SYNC_API_KEY, or ASSET_SYNC_USERNAME and ASSET_SYNC_PASSWORD',
  argsDescription: {
    file: 'with the columns externalRef, chainId, address, and optionally asset or assets, memo, label, fromBlock, role',
  },
})
export class ImportCommand extends CommandRunner {
  constructor(private readonly families: ChainFamilies) {
    super();
  }

  async run(
    [path]: [string],
    { url = DEFAULT_URL, dryRun = false }: { url?: string; dryRun?: boolean },
  ): Promise<void> {
    const service = new ServiceClient(url, authorizationFrom(process.env));
    const file = statSync(path, { throwIfNoEntry: false });
    if (!file?.isFile()) throw new StartupError(`${path} is not a file.`);

    const sheet = await Sheet.open(path);
    if (sheet.ignoredColumns.length > 0)
      console.error(`Ignoring the columns ${JSON.stringify(sheet.ignoredColumns)}.`);

    const progress = new ProgressBars(file.size);
    try {
      const { rows, created, runIds } = await new Importer(
        sheet,
        service,
        await this.chainsOf(service),
        progress,
      ).run(dryRun);
      progress.end(true);
      console.log(
        `${rows} rows: ${created} ${dryRun ? 'would be created' : 'created'}, ${rows - created} existing.`,
      );
      if (runIds.size > 0)
        console.log(`Their past is being read by the sync runs ${[...runIds].join(', ')}.`);
    } finally {
      progress.end(false);
    }
  }

  /** A chain of a family that this version lacks is left out, so its rows are refused. */
  private async chainsOf(service: ServiceClient): Promise<KnownChain[]> {
    return (await service.chains()).flatMap(({ id, provider }) => {
      const family = this.families.find(provider);
      return family ? { id, family } : [];
    });
  }

  @Option({ flags: '--url <url>', description: `of the running service (default: ${DEFAULT_URL})` })
  parseUrl(url: string): string {
    if (!/^https?:\/\//.test(url) || !URL.canParse(url))
      throw new StartupError(`--url must be like ${DEFAULT_URL}`);
    return url;
  }

  @Option({ flags: '--dry-run', description: 'check the file against the service, and store nothing' })
  parseDryRun(): boolean {
    return true;
  }
}
