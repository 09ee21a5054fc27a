import { randomAddress } from '../../../tools/devkit/anvil';
import { until } from '../../../tools/devkit/wait';
import { started } from '../../support/cleanup';
import { hideLogs } from '../../support/lies';
import { MODEL_TOKEN, ModelChain } from '../../support/model-chain';
import { modelChainConfig, ModelNode } from '../../support/model-node';
import { followModel } from '../../support/model-setup';
import { reconcile, reconciled } from '../../support/reconciling';
import { RpcError } from '../../support/rpc-server';
import { ServiceProcess } from '../../support/service';

const isBalanceCall = ({ method, params }: any) => method === 'eth_call' && params[1].blockHash !== undefined;

describe('a reconciliation', () => {
  it('goes on from where it was after kill -9', async () => {
    const chain = new ModelChain(20);
    const node = await started(new ModelNode(chain).listen());
    const victim = await ServiceProcess.start({
      chains: { model: modelChainConfig([node]) },
      env: { ASSET_SYNC_WORKER_LEASE_DURATION: '2s' },
    });
    await victim.chainWhere('model', { status: 'UP' });
    await victim.watchAll('model', Array.from({ length: 6500 }, randomAddress));
    let calls = 0;
    node.onCall = (call, honest) => {
      if (isBalanceCall(call) && ++calls === 6001) void victim.child.stop('SIGKILL');
      return honest();
    };
    const { id } = await victim.post('chains/model/reconciliations', {});
    await victim.child.exited;
    const service = await victim.replicaInProcess();

    expect(await reconciled(service, id, () => chain.mineEmpty(2))).toMatchObject({
      status: 'MATCHED',
      checked: 6500,
    });
    expect(calls).toBeLessThanOrEqual(7000);
  });

  it('begins again if the block that it read at leaves the chain', async () => {
    const { chain, service, wallet } = await followModel();
    chain.mine(chain.payment(wallet, 9));
    const { id } = await service.post('chains/model/reconciliations', {});
    await service.eventually(`reconciliations/${id}`, { status: 'RUNNING', blockHeight: 21 });
    expect((await service.request('GET', `reconciliations/${id}/differences`)).status).toBe(409);
    chain.rewind(1);
    chain.mineEmpty(3);
    await service.eventually(`reconciliations/${id}`, { blockHeight: 23 });
    expect(await reconciled(service, id, () => chain.mineEmpty(2))).toMatchObject({
      status: 'MATCHED',
      checked: 1,
      healed: 0,
    });
  });

  it('counts a held transfer, and none above its block', async () => {
    const assets = { T: { contract: MODEL_TOKEN, decimals: 6, large: { from: '1', confirmations: 50 } } };
    const { chain, service, wallet } = await followModel({ chain: { assets } });
    chain.mine(chain.payment(wallet, 2_000_000));
    const grow = () => [1, 2, 3, 4].map((amount) => chain.mine(chain.payment(wallet, amount)));
    expect(await reconcile(service, 'model', grow)).toMatchObject({
      status: 'MATCHED',
      blockHeight: 21,
      healed: 0,
    });
    expect((await service.transfers())[0].hold).toBe('AWAITING_CONFIRMATIONS');
  });

  it('leaves out an address that is disabled before its block is confirmed', async () => {
    const { chain, node, service, wallet, address } = await followModel();
    hideLogs(node);
    chain.mine(chain.payment(wallet, 9));
    const { id } = await service.post('chains/model/reconciliations', {});
    await service.eventually(`reconciliations/${id}`, { blockHeight: 21 });
    await service.patch(`addresses/${address.id}`, { status: 'DISABLED' });
    expect(await reconciled(service, id, () => chain.mineEmpty(2))).toMatchObject({
      status: 'MATCHED',
      checked: 0,
    });
  });

  it('lists a balance that the token does not tell, and never books it', async () => {
    const { chain, node, service } = await followModel();
    node.onCall = (call, honest) =>
      isBalanceCall(call) ? Promise.reject(new RpcError(3, 'execution reverted')) : honest();
    const { id, status } = await reconcile(service, 'model', () => chain.mineEmpty(2));
    expect([status, await service.all(`reconciliations/${id}/differences`)]).toMatchObject([
      'DIFFERS',
      [{ onChain: null, difference: null }],
    ]);
    expect(await service.post(`reconciliations/${id}/accept`, { reason: 'any' })).toMatchObject({
      accepted: 0,
    });
  });

  it('fails with the reason if the provider keeps refusing, which is alerted on', async () => {
    const { node, service } = await followModel({
      env: { ASSET_SYNC_WORKER_RETRY_BACKOFF_MAX_DELAY: '20ms' },
    });
    node.onCall = (call, honest) =>
      isBalanceCall(call) ? Promise.reject(new RpcError(-32000, 'missing trie node')) : honest();
    expect(await reconcile(service, 'model')).toMatchObject({
      status: 'FAILED',
      lastError: expect.stringContaining('Provider'),
    });
    await until(async () => (await service.metric('asset_sync_reconciliation_failed{chain="model"}')) === 1);
    expect(await service.eventTypes('reconciliation')).toEqual([]);
  });

  it('waits behind the one that runs, shares its place with later requests, and starts when that is cancelled', async () => {
    const { chain, service } = await followModel();
    const request = () => service.post('chains/model/reconciliations', {});
    const running = await request();
    await service.eventually(`reconciliations/${running.id}`, { blockHeight: 20 });
    const [queued, same] = [await request(), await request()];
    expect([queued.status, same.id]).toEqual(['QUEUED', queued.id]);

    expect(await service.post(`reconciliations/${running.id}/cancel`)).toMatchObject({
      status: 'FAILED',
      lastError: 'Cancelled on request.',
    });
    expect(await reconciled(service, queued.id, () => chain.mineEmpty(2))).toMatchObject({
      status: 'MATCHED',
    });
    expect((await service.request('POST', `reconciliations/${queued.id}/cancel`)).status).toBe(409);
  });
});
