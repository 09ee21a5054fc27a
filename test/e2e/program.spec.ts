import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { randomAddress } from '../../tools/devkit/anvil';
import { ApiClient } from '../../tools/devkit/api-client';
import { listeningUrl } from '../../tools/devkit/service-process';
import { until } from '../../tools/devkit/wait';
import { started } from '../support/cleanup';
import { createDatabase, hasPostgres, testDirectory } from '../support/database';
import { ModelChain } from '../support/model-chain';
import { modelChainConfig, ModelNode } from '../support/model-node';
import { RpcError } from '../support/rpc-server';
import { launch, ServiceProcess } from '../support/service';

const embedded = () => ({ ASSET_SYNC_DATA_DIR: join(testDirectory(), 'data') });

describe('asset-sync serve with nothing set up', () => {
  it('runs on a private embedded database, says how to go on, and lets no second process in', async () => {
    const temporary = testDirectory();
    const options = { database: embedded(), env: { ASSET_SYNC_ADMIN_PASSWORD: '', TMPDIR: temporary } };
    const first = await launch(['serve'], options);
    const login = { username: 'admin', password: await first.printed(/with the password (\S+)/) };
    const { id } = await new ApiClient<any>(await listeningUrl(first), login).post('accounts');
    expect(first.output).toContain('ASSET_SYNC_RPC_ETH_MAINNET');
    const privateDirectories = [
      options.database.ASSET_SYNC_DATA_DIR,
      ...readdirSync(temporary).map((name) => join(temporary, name)),
    ];
    expect(privateDirectories.map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o700]);

    const second = await launch(['serve'], options);
    expect([await second.exited, second.output]).toEqual([
      1,
      expect.stringContaining('another asset-sync process'),
    ]);

    expect(await first.stop('SIGINT')).toBe(0);
    expect(readdirSync(temporary)).toEqual([]);
    const third = await launch(['serve'], options);
    expect(await new ApiClient(await listeningUrl(third), login).get(`accounts/${id}`)).toMatchObject({ id });
    expect(third.output).not.toContain('password');
  });
});

describe('a start that cannot work', () => {
  it.each([
    ['a wrong setting', { PORT: 'x', ASSET_SYNC_TYPO: '1' }, /PORT: must be[^]*ASSET_SYNC_TYPO: unknown/],
    [
      'a database that is not there',
      { DATABASE_URL: 'postgres://u:s3cret@127.0.0.1:1/x' },
      /^Cannot connect to the database: .*ECONNREFUSED/,
    ],
  ])('exits 1 and explains %s, with no stack', async (_name, env, message) => {
    const child = await launch(['serve'], { database: embedded(), env });
    expect([await child.exited, child.output]).toEqual([1, expect.stringMatching(message)]);
    expect(child.output).not.toMatch(/s3cret|\n\s+at /);
  });
});

describe('kill -9 in the middle of a catch-up', () => {
  it.each(hasPostgres ? ['PostgreSQL', 'embedded'] : ['embedded'])(
    'loses and doubles nothing on %s',
    async (kind) => {
      const chain = new ModelChain(5);
      const node = await started(new ModelNode(chain).listen());
      const database = kind === 'embedded' ? embedded() : await createDatabase();
      let service = await ServiceProcess.start({
        chains: { model: modelChainConfig([node]) },
        database,
        env: { ASSET_SYNC_WORKER_LEASE_DURATION: '2s' },
      });
      const { address } = await service.watch('model', randomAddress());

      let pages = 0;
      let killed: Promise<unknown> | undefined;
      node.onCall = ({ method, params: [filter] }, honest) => {
        if (method !== 'eth_getLogs' || filter.blockHash) return honest();
        if (Number(filter.toBlock) - Number(filter.fromBlock) >= 8) throw new RpcError(-32005, 'too wide');
        // A page is fetched while the one before it is being written.
        if (++pages === 6 || pages === 13) killed = service.child.stop('SIGKILL');
        return honest();
      };
      for (let block = 0; block < 160; block++)
        chain.mine(...[1, 2, 3, 4, 5].map((amount) => chain.payment(address, amount)));
      chain.mineEmpty(2);
      for (let kills = 0; kills < 2; kills++) {
        await until(() => killed !== undefined);
        killed = undefined;
        service = await service.killAndRestart();
      }

      await service.chainWhere('model', { confirmedHeight: 165 });
      const transfers = await service.transfers();
      expect([transfers.length, new Set(transfers.map(({ txHash }) => txHash)).size]).toEqual([800, 800]);
      expect((await service.events()).map(({ type, data }) => `${type} ${data.id}`).sort()).toEqual(
        transfers.map(({ id }) => `transfer.confirmed ${id}`).sort(),
      );
    },
  );
});
