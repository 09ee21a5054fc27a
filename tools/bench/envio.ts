import { cpSync, mkdtempSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Child, freePort } from '../devkit/child';
import type { BusyProvider } from './busy-provider';
import { checkStored } from './catch-up';
import type { Lab } from './lab';
import { addressAt, BusyChain, CUSTOMERS, LOGS_IN_A_BLOCK } from './provider/busy-chain';

/** Timed from its first call for logs until it says that it is done, so without its start and at times its last write. */
export function envio(lab: Lab, provider: BusyProvider) {
  const { blocks } = provider;
  return lab.onDatabase(async (url) => {
    const watched = join(lab.directory, 'watched.json');
    writeFileSync(
      watched,
      JSON.stringify(Array.from({ length: CUSTOMERS }, (_, index) => addressAt('watched', index))),
    );
    const { hostname, port, username, password, pathname } = new URL(url);
    const modules = join(__dirname, 'node_modules');
    // It generates files beside its configuration.
    const project = mkdtempSync(join(lab.directory, 'envio-'));
    cpSync(join(__dirname, 'peers', 'envio'), project, { recursive: true });
    symlinkSync(modules, join(project, 'node_modules'));
    await provider.tally();
    const child = new Child(
      join(modules, 'node', 'bin', 'node'),
      ['--max-semi-space-size=64', '--min-semi-space-size=64', join(modules, 'envio', 'bin.mjs'), 'start'],
      {
        cwd: project,
        env: {
          PATH: process.env.PATH,
          ENVIO_HASURA: 'false',
          ENVIO_TUI: 'false',
          ENVIO_INDEXER_HOST: '127.0.0.1',
          ENVIO_INDEXER_PORT: String(await freePort()),
          ENVIO_PG_HOST: hostname,
          ENVIO_PG_PORT: port,
          ENVIO_PG_USER: username,
          ENVIO_PG_PASSWORD: password || 'none',
          ENVIO_PG_DATABASE: pathname.slice(1),
          ENVIO_BENCH_RPC: provider.url,
          ENVIO_LAST_BLOCK: String(blocks),
          ENVIO_WATCHED: watched,
        },
      },
    );
    let finishedAt = 0;
    child.process.stdout!.on('data', (text: string) => {
      if (text.includes('Indexed to the end block')) finishedAt ||= Date.now();
    });
    await child.exited;
    if (finishedAt === 0) throw new Error(`Envio did not finish:\n${child.output}`);

    const { calls, firstLogsAt } = await provider.tally();
    await checkStored(url, '"Deposit"', BusyChain.expected(blocks));
    const seconds = (finishedAt - firstLogsAt) / 1000;
    return { perSecond: (LOGS_IN_A_BLOCK * blocks) / seconds, calls, megabytes: 0, secondsInAll: seconds };
  });
}
