import { randomAddress } from '../../../tools/devkit/anvil';
import { until } from '../../../tools/devkit/wait';
import { followModel } from '../../support/model-setup';
import { failedRun, failPastReads, nothingUnread } from '../../support/unread';

const env = { ASSET_SYNC_WORKER_RETRY_BACKOFF_MAX_DELAY: '100ms', ASSET_SYNC_WORKER_MAX_ATTEMPTS: '2' };
const CONFIRMED = { status: 'CONFIRMED', historical: false };

/** The wallet was paid in block 21 while it was disabled, and the follower has passed that block. */
async function paidWhileDisabled() {
  const setUp = await followModel({ env });
  const { chain, service, wallet, address, caughtUp } = setUp;
  await service.patch(`addresses/${address.id}`, { status: 'DISABLED' });
  chain.mine(chain.payment(wallet, 1));
  chain.mineEmpty(4);
  await caughtUp();
  return { ...setUp, enable: () => service.patch(`addresses/${address.id}`, { status: 'ACTIVE' }) };
}

/** A stranger was paid in block 21, and the follower has passed that block. */
async function paidBeforeRegistration() {
  const setUp = await followModel({ env });
  const stranger = randomAddress();
  setUp.chain.mine(setUp.chain.payment(stranger, 1));
  setUp.chain.mineEmpty(4);
  await setUp.caughtUp();
  const addresses = [{ externalRef: 'late', chainId: 'model', address: stranger, fromBlock: 5 }];
  return {
    ...setUp,
    stranger,
    register: (query = '') => setUp.service.post(`addresses/bulk${query}`, { addresses }),
  };
}

describe('the blocks that a catch-up owes', () => {
  it.each([403, 500])(
    'are shown while its runs fail with HTTP %i, and are read when that ends',
    async (status) => {
      const { node, service, enable } = await paidWhileDisabled();
      const mend = failPastReads(node, 21, status);
      await enable();

      expect(await failedRun(service)).toMatchObject({ purpose: 'CATCH_UP', fromBlock: 19, toBlock: 23 });
      await service.chainWhere('model', {
        unread: [{ toBlock: 23, reason: 'ADDRESS_ENABLED', lastError: expect.any(String) }],
      });
      await until(async () => (await service.metric('asset_sync_chain_unread_blocks{chain="model"}'))! >= 3);
      expect(await service.metric('asset_sync_chain_unread_age_seconds{chain="model"}')).toBeGreaterThan(0);

      mend();
      await service.transfersBecome([CONFIRMED]);
      await nothingUnread(service);
      await until(async () => (await service.metric('asset_sync_chain_unread_blocks{chain="model"}')) === 0);
      expect(await service.eventTypes('transfer.')).toEqual(['transfer.confirmed']);
    },
  );

  it('outlast a throttle that makes runs fail', async () => {
    const { node, service, enable } = await paidWhileDisabled();
    node.onRequest = ({ body }) => (body.includes('"fromBlock":"0x13"') ? { status: 429 } : undefined);
    await enable();
    await failedRun(service);
    node.onRequest = () => undefined;
    await service.transfersBecome([CONFIRMED]);
  });

  it('wait for a disabled chain', async () => {
    const { service, enable } = await paidWhileDisabled();
    await service.patch('chains/model', { enabled: false });
    await enable();
    expect(await service.get('chains/model')).toMatchObject({ unread: [{ fromBlock: 19, toBlock: 23 }] });
    await service.patch('chains/model', { enabled: true });
    await service.transfersBecome([CONFIRMED]);
  });

  it('outlast a chain that is disabled in the middle of the catch-up', async () => {
    const { node, service, enable } = await paidWhileDisabled();
    node.onRequest = async ({ body }) => {
      if (!body.includes('"fromBlock":"0x13"')) return undefined;
      node.onRequest = () => undefined;
      await service.patch('chains/model', { enabled: false });
      return undefined;
    };
    await enable();
    await service.chainWhere('model', { enabled: false, unread: [{ fromBlock: 19, toBlock: 23 }] });
    await service.patch('chains/model', { enabled: true });
    await service.transfersBecome([CONFIRMED]);
  });

  it('are read although a rescan beside it, and then the catch-up itself, is cancelled', async () => {
    const { node, service, register } = await paidBeforeRegistration();
    node.onRequest = ({ body }) => (body.includes('eth_getLogs') ? 'hang' : undefined);
    const { runIds } = await register();
    const rescan = await service.post('chains/model/rescans', { fromBlock: 0, toBlock: 9 });
    expect(rescan).toMatchObject({ purpose: 'REQUESTED', fromBlock: 0, toBlock: 9 });
    await service.post(`sync-runs/${rescan.id}/cancel`);
    expect(await service.get(`sync-runs/${runIds[0]}`)).toMatchObject({
      purpose: 'CATCH_UP',
      finishedAt: null,
    });

    await service.post(`sync-runs/${runIds[0]}/cancel`);
    node.onRequest = () => undefined;
    await service.transfersBecome([CONFIRMED]);
    await nothingUnread(service);
  });

  it('still count for an address that is disabled while they are read for the others', async () => {
    const { node, service, stranger, register } = await paidBeforeRegistration();
    const mend = failPastReads(node, 21);
    await register();
    await failedRun(service);
    const [{ id }] = await service.all(`addresses?address=${stranger}`);
    await service.patch(`addresses/${id}`, { status: 'DISABLED' });
    mend();
    await nothingUnread(service);
    expect(await service.transfers()).toEqual([]);

    await service.patch(`addresses/${id}`, { status: 'ACTIVE' });
    await service.transfersBecome([CONFIRMED]);
  });

  it('wait for a rescan if they were deferred, and are owed from then on even if that is cancelled', async () => {
    const { node, service, register } = await paidBeforeRegistration();
    expect(await register('?catchUp=false')).toMatchObject({ runIds: [] });
    await service.watchAll('model', [randomAddress()], { fromBlock: 23 });
    await service.runsEnded();
    expect(await service.get('chains/model')).toMatchObject({
      unread: [{ fromBlock: 5, toBlock: 23, reason: 'CATCH_UP_DEFERRED', awaitsRescan: true }],
    });
    expect(await service.transfers()).toEqual([]);

    node.onRequest = ({ body }) => (body.includes('eth_getLogs') ? 'hang' : undefined);
    const { id } = await service.post('chains/model/rescans', { fromBlock: 0 });
    await service.post(`sync-runs/${id}/cancel`);
    node.onRequest = () => undefined;
    await service.transfersBecome([CONFIRMED]);
    await nothingUnread(service);
  });

  it("are left out of an address's catch-up once they are dismissed", async () => {
    const { node, service, stranger } = await paidBeforeRegistration();
    const mend = failPastReads(node, 21, 403);
    await service.watch('model', stranger, { fromBlock: 5 });
    await failedRun(service);
    await service.post('chains/model/dismiss-unread', {
      fromBlock: 21,
      toBlock: 21,
      reason: 'Credited by hand',
    });
    mend();
    await nothingUnread(service);
    await service.runsEnded();
    expect(await service.transfers()).toEqual([]);
  });

  it('are given up only by an admin, with a reason', async () => {
    const { node, service, register } = await paidBeforeRegistration();
    const mend = failPastReads(node, 21);
    await register();
    await failedRun(service);
    const operator = { username: 'operator', password: 'a password that is long' };
    await service.post('users', { ...operator, role: 'OPERATOR' });
    const body = { fromBlock: 0, toBlock: 21, reason: 'Credited by hand' };
    const dismiss = (api: Pick<typeof service, 'request'>, sent: object) =>
      api.request('POST', 'chains/model/dismiss-unread', sent);

    expect(await dismiss(service.as(operator), body)).toMatchObject({ status: 403 });
    expect(await dismiss(service, { ...body, reason: undefined })).toMatchObject({ status: 400 });
    expect(await dismiss(service, { ...body, fromBlock: 22 })).toMatchObject({ status: 400 });
    expect(await dismiss(service, body)).toMatchObject({
      status: 200,
      body: { unread: [{ fromBlock: 22, toBlock: 23 }] },
    });
    await nothingUnread(service);
    await service.runsEnded();
    mend();
    expect(await service.transfers()).toEqual([]);
  });
});

describe('a block that the chain is far from reaching', () => {
  it('is refused as a fromBlock, and as the start of a rescan', async () => {
    const { service, address } = await followModel();
    const far = { fromBlock: 21_000_000 };
    const item = { chainId: 'model', address: randomAddress(), ...far };
    const answers = [
      await service.request('POST', `accounts/${address.accountId}/addresses`, item),
      await service.request('POST', 'addresses/bulk', { addresses: [{ ...item, externalRef: 'x' }] }),
      await service.request('PATCH', `addresses/${address.id}`, far),
      await service.request('POST', 'chains/model/rescans', { fromBlock: 21 }),
    ];
    for (const answer of answers) {
      expect(answer).toMatchObject({
        status: 400,
        body: { detail: expect.stringMatching(/fromBlock: .*above the chain's head/) },
      });
    }
    expect(await service.patch(`addresses/${address.id}`, { fromBlock: 1_000_020 })).toMatchObject({
      fromBlock: 1_000_020,
    });
  });
});

describe('the run of an account', () => {
  it('counts a disabled address as skipped, and not as done', async () => {
    const { service } = await followModel();
    const [first] = await service.watchAll('model', [randomAddress(), randomAddress()]);
    await service.patch(`addresses/${first.id}`, { status: 'DISABLED' });
    expect(await service.run(`accounts/${first.accountId}/sync`)).toMatchObject({
      purpose: 'REQUESTED',
      progress: { done: 1, skipped: 1, total: 2 },
    });
  });
});
