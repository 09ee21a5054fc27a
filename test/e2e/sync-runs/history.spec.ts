import { pad } from 'viem/utils';
import { ProviderPausesRepository } from '../../../src/modules/sync-runs/store/provider-pauses.repository';
import { randomAddress } from '../../../tools/devkit/anvil';
import { started } from '../../support/cleanup';
import { Devnet } from '../../support/devnet';
import { FakeAlchemy } from '../../support/fake-alchemy';
import { MODEL_TOKEN } from '../../support/model-chain';
import { followModel } from '../../support/model-setup';

describe('the past of an address on an EVM chain', () => {
  it('is one row with one event a status, whether the follower, history, Alchemy or a rescan finds it', async () => {
    const net = await Devnet.start();
    let service = await net.serve();
    const [address, other] = await service.watchAll('dev', [randomAddress(), randomAddress()]);
    await net.anvil.fund(address.address);
    await net.call('mintMany', [
      [randomAddress(), address.address, address.address, address.address],
      [1n, 20n, 0n, 20n],
    ]);
    await net.call('logPayments', [[other.address, address.address, other.address], 3n], {
      from: address.address,
    });
    await net.finalize(service);
    const [transfers, events] = [await service.transfers(), await service.events('transfer.')];
    expect(transfers).toHaveLength(7);

    const unchanged = { status: 'SUCCEEDED', eventsSeen: 7, eventsChanged: 0 };
    expect(await service.run(`accounts/${address.accountId}/sync`)).toMatchObject(unchanged);
    expect(await service.run('chains/dev/rescans', { fromBlock: 0 })).toMatchObject({
      ...unchanged,
      progress: { done: 4, total: 4 },
    });
    const alchemy = await started(new FakeAlchemy(net.anvil.url).listen());
    service = await service.restart({
      chains: { dev: net.chain({ provider: 'alchemy', rpc: [alchemy.rpcUrl], indexedTokens: [net.token] }) },
    });
    expect(await service.run(`accounts/${address.accountId}/sync`)).toMatchObject(unchanged);
    expect(alchemy.callsTo('eth_getTransactionReceipt').length).toBeGreaterThan(0);
    expect(await service.all('transfers')).toEqual(expect.arrayContaining(transfers));
    expect(await service.events('transfer.')).toEqual(events);
  });

  it('is announced once from a cut-over fromBlock on, and never before it, whatever is read again', async () => {
    const { chain, service, caughtUp } = await followModel();
    const wallet = randomAddress();
    const heights = [1, 2, 3, 4].map((amount) => chain.mine(chain.payment(wallet, amount)).number);
    chain.mineEmpty(5);
    await caughtUp();
    const announced = async () =>
      (await service.events('transfer.')).map(({ type, data }) => `${type} ${data.rawAmount}`);

    const address = await service.watch('model', wallet, { fromBlock: heights[2] });
    await service.runsEnded();
    await service.run('chains/model/rescans', { fromBlock: 0 });
    await service.run(`addresses/${address.id}/sync`, { fromBlock: 0 });
    expect((await service.transfers()).map(({ historical }) => historical)).toEqual([
      true,
      true,
      false,
      false,
    ]);
    expect(await announced()).toEqual(['transfer.confirmed 3', 'transfer.confirmed 4']);

    await service.patch(`addresses/${address.id}`, { fromBlock: heights[1] });
    await service.runsEnded();
    expect(await announced()).toEqual([
      'transfer.confirmed 3',
      'transfer.confirmed 4',
      'transfer.confirmed 2',
    ]);
  });

  it('is fetched when fromBlock is lowered, and by one rescan for a bulk registration', async () => {
    const { chain, service, caughtUp } = await followModel();
    const wallets = [randomAddress(), randomAddress(), randomAddress()];
    const { number } = chain.mine(...wallets.map((wallet) => chain.payment(wallet, 1)));
    chain.mineEmpty(5);
    await caughtUp();

    const late = await service.watch('model', wallets[0]!);
    expect(await service.all('sync-runs')).toEqual([]);
    await service.patch(`addresses/${late.id}`, { fromBlock: number });
    await service.transfersBecome([{ addressId: late.id, historical: false }]);

    const addresses = wallets.slice(1).map((address, index) => ({
      externalRef: address,
      chainId: 'model',
      address,
      fromBlock: number - index,
    }));
    const { runIds } = await service.post('addresses/bulk', { addresses });
    expect(runIds).toHaveLength(1);
    expect(await service.ended(runIds[0])).toMatchObject({
      targetType: 'CHAIN',
      status: 'SUCCEEDED',
      eventsChanged: 2,
    });
  });

  it('is not lost when the address is disabled in the middle of its catch-up', async () => {
    const { chain, node, service, caughtUp } = await followModel();
    const wallet = randomAddress();
    chain.mine(chain.payment(wallet, 1));
    chain.mineEmpty(5);
    await caughtUp();
    node.onRequest = ({ body }) => (body.includes(wallet.slice(2)) ? { status: 429 } : undefined);
    const address = await service.watch('model', wallet, { fromBlock: 0 });
    await service.patch(`addresses/${address.id}`, { status: 'DISABLED' });
    await service.runsEnded();
    node.onRequest = () => undefined;
    await service.patch(`addresses/${address.id}`, { status: 'ACTIVE' });
    await service.transfersBecome([{ address: wallet }]);
  });

  it("does not pass off one endpoint's logs, kept from another address's past, as a second endpoint's", async () => {
    const { chain, node, service, caughtUp } = await followModel({ endpoints: 2 });
    const wallet = randomAddress() as `0x${string}`;
    chain.mine(chain.payment(randomAddress(), 1));
    chain.mineEmpty(300);
    await caughtUp();
    node.bendLog = (log) => ({ ...log, topics: [...log.topics.slice(0, 2), pad(wallet)] });
    await service.watch('model', randomAddress(), { fromBlock: 0 });
    await service.runsEnded();

    // The next read moves to the honest endpoint, and the liar is left to bear witness.
    node.onCall = ({ method }, honest) =>
      method === 'eth_getBlockByNumber' ? Promise.reject(new Error('not now')) : honest();
    await service.watch('model', wallet, { fromBlock: 0 });
    expect(await service.runsEnded()).toMatchObject([{ status: 'SUCCEEDED' }, { status: 'SUCCEEDED' }]);
    expect(await service.transfers()).toEqual([]);
  });

  it('is read again if the chain reorganises while a page is on its way', async () => {
    const { chain, node, service, caughtUp } = await followModel({ chain: { indexedTokens: [MODEL_TOKEN] } });
    const wallet = randomAddress();
    chain.mine(chain.payment(wallet, 1));
    chain.mineEmpty(5);
    await caughtUp();
    let hasReadLogs = false;
    node.onCall = async ({ method, params }, honest) => {
      const answer = await honest();
      hasReadLogs ||= method === 'eth_getLogs' && params[0].topics.length > 1;
      return answer;
    };
    // Delay the last batch of the read until the follower has handled a reorg.
    node.onBatch = (replies: any[]) => {
      if (!hasReadLogs || !replies.some(({ result }) => result?.number === '0x15')) return replies;
      node.onBatch = (others) => others;
      chain.rewind(6);
      chain.mineEmpty(8);
      return caughtUp().then(() => replies);
    };
    await service.watch('model', wallet, { fromBlock: 0 });
    expect(await service.runsEnded()).toMatchObject([{ status: 'SUCCEEDED' }]);
    expect(chain.height).toBe(28);
    expect(await service.transfers()).toEqual([]);
  });

  it('is not dropped from a rescan that had found the cursor taken back by a reorg', async () => {
    const { chain, node, service, caughtUp } = await followModel();
    const wallet = randomAddress();
    // Keep the rescan queued by a hold on its provider. Meanwhile a reorg moves the follower's cursor back, and
    // the node holds back the older blocks' logs, so that the cursor stays there.
    await service.sql(`INSERT INTO provider_holds VALUES ('model', now() + interval '1 hour')`);
    const { id } = await service.post('chains/model/rescans', { fromBlock: 0 });
    await service.eventually(`sync-runs/${id}`, { lastRequeueReason: 'PROVIDER_BUSY' });
    let release!: () => void;
    const released = new Promise<void>((resolve) => (release = resolve));
    node.onCall = ({ params: [filter] }, honest) =>
      Number(filter?.fromBlock) < 19 ? released.then(() => honest()) : honest();
    chain.rewind(10);
    const { number } = chain.mine(chain.payment(wallet, 1));
    chain.mineEmpty(12);
    await service.chainWhere('model', { confirmedHeight: 10 });

    // After the rescan has read the cursor and before it commits, let the follower catch up and register an address.
    jest.spyOn(service.app.get(ProviderPausesRepository), 'current').mockImplementationOnce(async () => {
      release();
      await caughtUp();
      // With a catch-up of its own, the address would not need the rescan.
      const addresses = [{ externalRef: 'late', chainId: 'model', address: wallet, fromBlock: number }];
      await service.post('addresses/bulk?catchUp=false', { addresses });
      return new Map();
    });
    await service.sql(
      'WITH lifted AS (DELETE FROM provider_holds) UPDATE sync_runs SET next_attempt_at = now()',
    );
    await service.ended(id);
    expect(await service.transfers()).toMatchObject([{ address: wallet }]);
  });

  it('does not lose a second rescan that is asked for while the first runs', async () => {
    const { chain, node, service, caughtUp } = await followModel({ height: 5 });
    const wallet = randomAddress();
    chain.mine(chain.payment(wallet, 1));
    chain.mineEmpty(20);
    await caughtUp();
    await service.watch('model', wallet);
    let second: any;
    node.onCall = async ({ method }, honest) => {
      if (method === 'eth_getLogs')
        second ??= await service.post('chains/model/rescans', { fromBlock: 0, toBlock: 9 });
      return honest();
    };
    const first = await service.run('chains/model/rescans', { fromBlock: 15, toBlock: 19 });
    expect([first, await service.ended(second.id)]).toMatchObject([
      { status: 'SUCCEEDED', progress: { done: 5, total: 5 } },
      { status: 'SUCCEEDED', progress: { done: 10, total: 10 } },
    ]);
    expect(await service.transfers()).toMatchObject([{ address: wallet, historical: true }]);
  });
});
