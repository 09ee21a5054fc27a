import { Client } from 'pg';
import { randomAddress } from '../../../tools/devkit/anvil';
import { until } from '../../../tools/devkit/wait';
import { onCleanup } from '../../support/cleanup';
import { describeOnPostgres } from '../../support/database';
import type { ModelNode } from '../../support/model-node';
import { followModel, morePolls } from '../../support/model-setup';

/** Does something while the answer to the next read of this block's logs is on its way. Gives the count of such reads. */
function duringRead(node: ModelNode, height: number, action: () => Promise<unknown>): () => number {
  let reads = 0;
  node.onCall = async ({ method, params: [filter] }, honest) => {
    const isOfAll = method === 'eth_getLogs' && filter.topics.length === 1;
    if (isOfAll && Number(filter.fromBlock) <= height && height <= Number(filter.toBlock) && reads++ === 0)
      await action();
    return honest();
  };
  return () => reads;
}

/** Strangers were paid, and that is final. The first log of a block is never skipped, so the second is the one to lose. */
async function strangersPaid() {
  const setUp = await followModel();
  const { chain, caughtUp } = setUp;
  const stranger = randomAddress();
  const { number } = chain.mine(chain.payment(randomAddress(), 1), chain.payment(stranger, 5));
  chain.mineEmpty(2);
  await caughtUp();
  return { ...setUp, stranger, height: number };
}

describeOnPostgres("skipping strangers' logs", () => {
  it('misses no deposit of an address that another replica registers while its final block is being read', async () => {
    const { chain, node, service, caughtUp } = await strangersPaid();
    const api = await service.replica({ env: { ASSET_SYNC_ROLE: 'api' } });
    const customer = randomAddress();
    const { number } = chain.mine(chain.payment(randomAddress(), 1), chain.payment(customer, 7));
    await caughtUp();
    duringRead(node, number, () => api.watch('model', customer));

    chain.mineEmpty(2);
    await caughtUp();
    expect(await service.transfers()).toMatchObject([
      { rawAmount: '7', status: 'CONFIRMED', historical: false },
    ]);
  });

  it('reads no page again for a new address that is not in it', async () => {
    const { node, service, height } = await strangersPaid();
    const reads = duringRead(node, height, () => service.watch('model', randomAddress()));
    await service.run('chains/model/rescans', { fromBlock: 0 });
    expect(reads()).toBe(1);
  });

  it('pays for no receipt of a page that the next bulk registration makes stale', async () => {
    const { chain, node, service, stranger, height, caughtUp } = await strangersPaid();
    const next = randomAddress();
    chain.mine(chain.payment(randomAddress(), 1), chain.payment(next, 6));
    chain.mineEmpty(2);
    await caughtUp();
    const locker = new Client(service.database.DATABASE_URL);
    await locker.connect();
    onCleanup(() => locker.end());
    let registering: Promise<unknown> | undefined;
    const blocked = 'SELECT FROM pg_stat_activity WHERE $1 = ANY(pg_blocking_pids(pid))';
    let isBlocked = false;
    duringRead(node, height, async () => {
      const { rows } = await locker.query('SELECT pg_backend_pid() AS pid');
      await locker.query('BEGIN; SELECT FROM chains FOR NO KEY UPDATE');
      registering = service.watchAll('model', [next], { fromBlock: 1 });
      await until(async () => (await service.sql(blocked, [rows[0].pid])).length > 0);
      isBlocked = true;
    });

    await service.watchAll('model', [stranger], { fromBlock: 1 });
    await until(() => isBlocked);
    await morePolls(node);
    await locker.query('COMMIT');
    await registering;
    await service.chainWhere('model', { unread: [] });
    expect(await service.transfers()).toMatchObject([{ status: 'CONFIRMED' }, { status: 'CONFIRMED' }]);
    expect(node.callsTo('eth_getTransactionReceipt')).toHaveLength(2);
  });

  it('asks for no receipt of a payment to a disabled address, which the filter lets through', async () => {
    const { node, service, stranger } = await strangersPaid();
    const { id } = await service.watch('model', stranger);
    await service.patch(`addresses/${id}`, { status: 'DISABLED' });
    const methods: string[] = [];
    node.onCall = ({ method }, honest) => {
      methods.push(method);
      return honest();
    };

    await service.run('chains/model/rescans', { fromBlock: 0 });
    expect(methods).toContain('eth_getLogs');
    expect(methods).not.toContain('eth_getTransactionReceipt');
  });

  it("notices when a database that lost commits gives a known address's number to another", async () => {
    const { service, address, stranger } = await strangersPaid();
    await service.run('chains/model/rescans', { fromBlock: 0 });
    await service.sql(
      `UPDATE addresses SET id = gen_random_uuid(), address = '${stranger}' WHERE id = '${address.id}'`,
    );
    await service.run('chains/model/rescans', { fromBlock: 0 });

    expect(await service.transfers()).toMatchObject([{ address: stranger, rawAmount: '5' }]);
  });
});
