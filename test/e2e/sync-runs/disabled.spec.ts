import { randomAddress } from '../../../tools/devkit/anvil';
import { followModelWithAddedToken } from '../../support/model-setup';
import { gate, startWithBridgeAccount } from '../../support/sync-run-setup';

const WAITING = { finishedAt: null, failureAttempts: 0, lastError: expect.stringContaining('is disabled') };
const FOUND = [{ rawAmount: '5', status: 'CONFIRMED', historical: false }];

/** The node hid a deposit in block 21 from the follower. `start` asks for a run, and switches something off during it. */
async function missedDeposit() {
  const { chain, node, service, wallet, address, caughtUp } = await followModelWithAddedToken();
  await service.watch('model', randomAddress());
  node.onCall = ({ method }, honest) => (method === 'eth_getLogs' ? [] : honest());
  chain.mine(chain.payment(wallet, 5));
  chain.mineEmpty(6);
  await caughtUp();
  expect(await service.transfers()).toEqual([]);

  const start = async (path: string, switchOff: () => Promise<unknown>): Promise<string> => {
    const { open, opened } = gate();
    node.onCall = async ({ method }, honest) => (method === 'eth_getLogs' && (await opened), honest());
    const { id } = await service.post(path, { fromBlock: 19 });
    await service.eventually(`sync-runs/${id}`, { status: 'RUNNING' });
    await switchOff();
    open();
    return id;
  };
  const paths = { rescan: 'chains/model/rescans', sync: `addresses/${address.id}/sync` };
  return { service, address, node, start, paths };
}

describe('a run whose chain is disabled for a while', () => {
  it('waits, says why, and goes on', async () => {
    const { service, start, paths } = await missedDeposit();
    const id = await start(paths.rescan, () => service.patch('chains/model', { enabled: false }));
    await service.eventually(`sync-runs/${id}`, WAITING);
    await service.patch('chains/model', { enabled: true });
    expect(await service.ended(id)).toMatchObject({ status: 'SUCCEEDED', lastError: null });
    expect(await service.transfers()).toMatchObject(FOUND);
  });

  it("waits for an account's addresses that it has begun on, until it is asked for again", async () => {
    const { bridge, service, sync, stored } = await startWithBridgeAccount(['a', 'b']);
    const interruptedRun = async () => {
      bridge.onRequest = () => service.patch('chains/partner', { enabled: false }).then(() => undefined);
      const { id } = await service.post(sync);
      await service.eventually(`sync-runs/${id}`, WAITING);
      bridge.onRequest = () => undefined;
      return id;
    };
    const id = await interruptedRun();
    await service.patch('chains/partner', { enabled: true });
    expect(await service.ended(id)).toMatchObject({ status: 'SUCCEEDED', progress: { done: 2, skipped: 0 } });
    expect(await stored()).toEqual(['a', 'b']);

    await interruptedRun();
    expect(await service.run(sync)).toMatchObject({ status: 'SUCCEEDED', progress: { done: 0, skipped: 2 } });
  });
});

describe.each(['rescan', 'sync'] as const)('what a %s leaves out', (kind) => {
  it('for an asset that is disabled meanwhile is read when that is enabled', async () => {
    const { service, start, paths } = await missedDeposit();
    const setEnabled = (enabled: boolean) => service.patch('chains/model/assets/T', { enabled });
    await service.ended(await start(paths[kind], () => setEnabled(false)));
    await setEnabled(true);
    await service.transfersBecome(FOUND);
  });

  it('for an address that is disabled meanwhile is read when that is enabled', async () => {
    const { service, address, start, paths } = await missedDeposit();
    const setStatus = (status: string) => service.patch(`addresses/${address.id}`, { status });
    await service.ended(await start(paths[kind], () => setStatus('DISABLED')));
    await setStatus('ACTIVE');
    await service.transfersBecome(FOUND);
  });
});

describe('an asset that is enabled again', () => {
  it.each(['addresses', 'accounts'])(
    'is read for a sync of %s that had not begun when it was disabled',
    async (kind) => {
      const { service, address, node } = await missedDeposit();
      node.onCall = (_call, honest) => honest();
      const api = await service.restart({ env: { ASSET_SYNC_ROLE: 'api' } });
      const { id } = await api.post(`${kind}/${kind === 'accounts' ? address.accountId : address.id}/sync`);
      await api.patch('chains/model/assets/T', { enabled: false });
      const worker = await api.restart({ env: { ASSET_SYNC_ROLE: 'all' } });
      await worker.ended(id);
      await worker.patch('chains/model/assets/T', { enabled: true });
      await worker.chainWhere('model', { unread: [] });
      expect(await worker.transfers()).toMatchObject(FOUND);
    },
  );

  it("is read for the addresses that were owed it, and not for everybody's past", async () => {
    const { chain, node, service, wallet, address, caughtUp } = await followModelWithAddedToken();
    const [bystander, before, meanwhile] = [randomAddress(), randomAddress(), randomAddress()];
    await service.watch('model', bystander);
    node.onCall = ({ method }, honest) => (method === 'eth_getLogs' ? [] : honest());
    chain.mine(...[wallet, before, meanwhile, bystander].map((to, index) => chain.payment(to, index + 1)));
    chain.mineEmpty(6);
    await caughtUp();

    const { open, opened } = gate();
    node.onCall = async ({ method }, honest) => (method === 'eth_getLogs' && (await opened), honest());
    const { id } = await service.post(`accounts/${address.accountId}/sync`);
    await service.eventually(`sync-runs/${id}`, { progress: { total: 1 } });
    await service.watch('model', before, { fromBlock: 19 });
    await service.patch('chains/model/assets/T', { enabled: false });
    await service.watch('model', meanwhile, { fromBlock: 19 });
    open();
    await service.ended(id);
    await service.chainWhere('model', { unread: [] });

    await service.patch('chains/model/assets/T', { enabled: true });
    await service.chainWhere('model', { unread: [] });
    const confirmed = await service.events('transfer.confirmed');
    expect(confirmed.map(({ data }) => data.rawAmount).sort()).toEqual(['1', '2', '3']);
  });
});

describe('a watch that ends while the asset that it expects is disabled', () => {
  it('still tells whether it paid', async () => {
    const { chain, service } = await followModelWithAddedToken();
    const payee = randomAddress();
    const payment = chain.payment(payee, 5_000_000);
    const expected = { to: payee, asset: 'T', amount: '5' };
    const { id } = await service.post('watched-transactions', {
      chainId: 'model',
      txHash: payment.hash,
      expect: expected,
    });
    await service.patch('chains/model/assets/T', { enabled: false });
    chain.mine(payment);
    chain.mineEmpty(3);
    const watch = await service.eventually(`watched-transactions/${id}`, { status: 'CONFIRMED' });
    expect(watch.paid).toBe(true);
  });
});
