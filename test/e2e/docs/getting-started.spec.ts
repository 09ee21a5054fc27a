import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Anvil, callData } from '../../../tools/devkit/anvil';
import { Child, freePort } from '../../../tools/devkit/child';
import { findProgram } from '../../../tools/devkit/postgres-cluster';
import { listeningUrl } from '../../../tools/devkit/service-process';
import { until } from '../../../tools/devkit/wait';
import { onCleanup, started } from '../../support/cleanup';
import { createDatabase, testDirectory } from '../../support/database';
import { blocksOf, Terminal } from '../../support/manual';
import { read, ROOT } from '../../support/repository-files';

const PAGE = 'docs/getting-started.md';

/** anvil with Sepolia's chain id and a token at this address. A block is final two blocks later. */
async function startSepolia(usdc: string): Promise<Anvil> {
  const anvil = await started(Anvil.start('--chain-id', '11155111', '--slots-in-an-epoch', '1'));
  const code = await anvil.rpc('eth_getCode', await anvil.deploy('Token', 6), 'latest');
  await anvil.rpc('anvil_setCode', usdc, code);
  await anvil.mine(3);
  return anvil;
}

(findProgram('curl') ? describe : describe.skip)(PAGE, () => {
  it('leads from a built clone to a deposit that is credited once', async () => {
    const usdc = /`(0x\w{40})`/.exec(read(PAGE))![1]!;
    const anvil = await startSepolia(usdc);
    const port = String(await freePort());
    const blocks = (language: string) =>
      blocksOf(PAGE, language).map((code) =>
        code.replaceAll('https://your-node.example.com', anvil.url).replaceAll(':8080', `:${port}`),
      );
    const [install, configure, check, addKey, serve, status, chooseAddress, register, feed, credit, ...rest] =
      blocks('sh');
    const [up, registered, seen, balances] = blocks('json').map((shown) => JSON.parse(shown));
    expect([install, rest]).toEqual(['npm ci\n', []]);

    const clone = testDirectory();
    const trial = join(clone, 'sepolia');
    symlinkSync(join(ROOT, 'dist'), join(clone, 'dist'));
    // A ready database saves the seconds that the embedded one takes to create.
    const env = { PATH: process.env.PATH, PORT: port, ...(await createDatabase()) };
    const terminal = new Terminal(clone, env);
    const answerTo = async (command?: string) => JSON.parse(await terminal.run(command!));

    await terminal.run(configure!);
    expect(await terminal.run(check!)).toContain(blocks('text')[0]);
    await terminal.run(addKey!);
    const service = new Child('bash', ['--norc', '-c', `exec ${serve}`], { cwd: trial, env });
    onCleanup(() => service.stop('SIGKILL'));
    await listeningUrl(service);
    await until(async () => (await answerTo(status)).status !== 'STARTING');
    expect(await answerTo(status)).toMatchObject(up);

    const address = await terminal.run(`${chooseAddress} printf %s "$ADDRESS"`);
    expect(await answerTo(register)).toMatchObject(registered);
    await anvil.send({ to: usdc, data: callData('Token', 'mint', address, 1_000_000n) });
    await until(async () => (await answerTo(feed)).items.length > 0);
    expect(await answerTo(feed)).toMatchObject(seen);

    writeFileSync(join(trial, 'credit.mjs'), blocks('js')[0]!);
    expect(await answerTo(credit)).toEqual({});
    await anvil.mine(2);
    const { data } = await until(async () =>
      (await answerTo(feed)).items.find(({ type }: any) => type === 'deposit.credited'),
    );
    const credited = JSON.parse(JSON.stringify(balances).replace('<account id>', data.accountId));
    expect(await answerTo(credit)).toEqual(credited);

    // With its cursor lost, the script reads every event again.
    const books = join(trial, 'books.json');
    writeFileSync(books, JSON.stringify({ ...JSON.parse(readFileSync(books, 'utf8')), cursor: null }));
    expect(await answerTo(credit)).toEqual(credited);
  });
});
