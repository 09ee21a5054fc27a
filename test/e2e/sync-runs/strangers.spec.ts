import { randomAddress } from '../../../tools/devkit/anvil';
import { describeOnPostgres } from '../../support/database';
import type { ModelNode } from '../../support/model-node';
import { followModel } from '../../support/model-setup';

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
