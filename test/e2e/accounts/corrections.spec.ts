import { parse } from 'csv-parse/sync';
import { AccountEraser } from '../../../src/modules/accounts';
import { randomAddress } from '../../../tools/devkit/anvil';
import { until } from '../../../tools/devkit/wait';
import { started } from '../../support/cleanup';
import { dumpOf } from '../../support/database';
import { FakeBridge } from '../../support/fake-bridge';
import { followModel, WITH_COIN } from '../../support/model-setup';
import { push, PUSH_CHAINS, pushedEvent } from '../../support/push-chain';
import { Receiver } from '../../support/receiver';
import { Service } from '../../support/service';
import { failPastReads, nothingUnread } from '../../support/unread';

const confirmedAmounts = async (service: Service) =>
  (await service.events('transfer.confirmed'))
    .map(({ data }) => Number(data.rawAmount))
    .sort((a, b) => a - b);

describe('moving an address to another account', () => {
  it('gives each transfer the account of its height, whichever path finds it and however late', async () => {
    const { chain, service, wallet, address, caughtUp } = await followModel();
    const payee = await service.watch('model', randomAddress());
    const [from, to] = [address.accountId, (await service.post('accounts')).id];
    const payout = (amount: number) =>
      chain.transaction({ asset: 'T', from: wallet, to: payee.address, amount: BigInt(amount) });
    chain.mine(chain.payment(wallet, 1));
    await service.transfersBecome([{ status: 'SEEN' }]);
    // These are mined before the move, while the stored head stands still.
    await service.patch('chains/model', { enabled: false });
    chain.mine(chain.payment(wallet, 2));
    const { number } = chain.mine(payout(3));
    expect(await service.patch(`addresses/${address.id}`, { accountId: to })).toMatchObject({
      accountId: to,
      accountFromBlock: number + 1,
    });
    chain.mine(chain.payment(wallet, 4));
    chain.mine(payout(5));
    chain.mineEmpty(3);
    await service.patch('chains/model', { enabled: true });
    await caughtUp();
    await service.run('chains/model/rescans', { fromBlock: 1 });
    await service.run(`accounts/${to}/sync`);

    expect((await service.transfers(`addressId=${address.id}`)).map(({ accountId }) => accountId)).toEqual([
      from,
      from,
      from,
      to,
      to,
    ]);
    expect(await service.transfers(`addressId=${payee.id}`)).toMatchObject([
      { counterpartyAccountId: from },
      { counterpartyAccountId: to },
    ]);
    expect(await confirmedAmounts(service)).toEqual([1, 2, 3, 3, 4, 5, 5]);
    expect([
      await service.all(`accounts/${from}/addresses`),
      await service.all(`accounts/${to}/addresses`),
    ]).toMatchObject([[], [{ id: address.id }]]);
  });

  it('is refused while the head cannot be known, and for an account that does not exist', async () => {
    const { node, service, address } = await followModel();
    const move = (accountId: string) =>
      service.request('PATCH', `addresses/${address.id}`, { accountId, label: 'moved' });
    expect(await move(address.id)).toMatchObject({ status: 404, body: { code: 'account_not_found' } });
    await node.stop();
    expect(await move((await service.post('accounts')).id)).toMatchObject({ status: 503 });
    expect(await service.get(`addresses/${address.id}`)).toEqual(address);
  });

  it('takes the head that most endpoints have', async () => {
    const { chain, nodes, service, address } = await followModel({ endpoints: 3 });
    await service.patch('chains/model', { enabled: false });
    const stale = chain.blocks;
    nodes[0]!.onCall = (_call, honest) => {
      const current = chain.blocks;
      chain.blocks = stale;
      try {
        return honest();
      } finally {
        chain.blocks = current;
      }
    };
    chain.mineEmpty(4);
    expect(
      await service.patch(`addresses/${address.id}`, { accountId: (await service.post('accounts')).id }),
    ).toMatchObject({ accountFromBlock: chain.height + 1 });
  });

  it('goes by the reported heights on a push chain, also after several moves', async () => {
    const service = await Service.start({ chains: PUSH_CHAINS });
    const { id, accountId: first } = await service.watch('pushed', 'a');
    const report = (blockHeight: number) =>
      push(service, 'a', { txHash: `tx-${blockHeight}`, blockHeight, confirmations: 1 });
    const move = async () =>
      (await service.patch(`addresses/${id}`, { accountId: (await service.post('accounts')).id })).accountId;
    await report(100);
    const second = await move();
    await report(110);
    await move();
    const last = await move();
    for (const height of [99, 105, 111]) await report(height);
    expect((await service.transfers()).map(({ accountId }) => accountId)).toEqual([
      first,
      first,
      second,
      second,
      last,
    ]);
  });
});

describe("changing an address's assets", () => {
  async function watchTokenOnly() {
    const setUp = await followModel({ chain: WITH_COIN });
    const { chain, service, caughtUp } = setUp;
    const {
      id,
      address: wallet,
      ...registered
    } = await service.watch('model', randomAddress(), { assets: ['t'] });
    expect(registered).toMatchObject({ asset: 'T', assets: ['T'] });
    const pay = async (token: number, coin: number) => {
      const { number } = chain.mine(chain.payment(wallet, token), chain.coinPayment(wallet, coin));
      chain.mineEmpty(2);
      await caughtUp();
      return number;
    };
    return { ...setUp, pay, wallet, path: `addresses/${id}` };
  }

  it('starts an added one now, stops a removed one, and announces an earlier stretch only when told, and once', async () => {
    const { service, pay, path } = await watchTokenOnly();
    await pay(1, 101);
    const second = await pay(2, 102);
    expect(await service.patch(path, { assets: null })).toMatchObject({
      asset: null,
      assets: null,
      assetFromBlocks: { ETH: second + 1 },
    });
    await pay(3, 103);
    await service.run('chains/model/rescans', { fromBlock: 1 });
    await service.patch(path, { fromBlock: 2 });
    await nothingUnread(service);
    expect(await confirmedAmounts(service)).toEqual([1, 2, 3, 103]);

    await service.patch(path, { assets: ['ETH'], assetsFromBlock: second });
    await pay(4, 104);
    await nothingUnread(service);
    expect(await confirmedAmounts(service)).toEqual([1, 2, 3, 102, 103, 104]);
    expect(await service.request('PATCH', path, { assets: ['T'], assetsFromBlock: 1 })).toMatchObject({
      status: 400,
    });
    expect(await service.request('PATCH', path, { assets: ['DOGE'] })).toMatchObject({ status: 404 });
  });

  it('announces what was mined before one was removed, also if that was not read by then', async () => {
    const { chain, node, service, pay, wallet, path, caughtUp } = await watchTokenOnly();
    await service.patch(path, { status: 'DISABLED' });
    const mend = failPastReads(node, await pay(1, 101));
    await service.patch(path, { status: 'ACTIVE' });
    await service.patch('chains/model', { enabled: false });
    chain.mine(chain.payment(wallet, 2));
    await service.patch(path, { assets: ['ETH'] });
    chain.mine(chain.payment(wallet, 3));
    chain.mineEmpty(2);
    mend();
    await service.patch('chains/model', { enabled: true });
    await caughtUp();
    await nothingUnread(service);
    await service.patch(path, { assets: ['ETH', 'T'] });
    await service.run('chains/model/rescans', { fromBlock: 1 });
    expect(await confirmedAmounts(service)).toEqual([1, 2]);
  });

  it('announces nothing that was dismissed of another asset when one is added with a past block', async () => {
    const { chain, service, caughtUp } = await followModel({ chain: WITH_COIN });
    const address = randomAddress();
    const { number } = chain.mine(chain.payment(address, 1), chain.coinPayment(address, 101));
    chain.mineEmpty(3);
    await caughtUp();
    await service.post('addresses/bulk?catchUp=false', {
      addresses: [{ externalRef: 'x', chainId: 'model', address, asset: 'T', fromBlock: number }],
    });
    await service.post('chains/model/dismiss-unread', {
      fromBlock: 0,
      toBlock: chain.height,
      reason: 'Credited by hand',
    });
    const [{ id }] = await service.all(`addresses?address=${address}`);
    await service.patch(`addresses/${id}`, { assets: null, assetsFromBlock: number });
    await nothingUnread(service);
    expect(await confirmedAmounts(service)).toEqual([101]);
  });

  it('catches up on one that is added with a past block, though a page with the old assets is on its way', async () => {
    const { node, service, pay, path } = await watchTokenOnly();
    const block = await pay(1, 101);
    let release: (() => void) | undefined;
    node.onCall = async ({ method, params: [filter] }, honest) => {
      if (method === 'eth_getLogs' && Number(filter.fromBlock) < block && !release)
        await new Promise<void>((resolve) => (release = resolve));
      return honest();
    };
    const { id: runId } = await service.post(`${path}/sync`, { fromBlock: 1 });
    await until(() => release);
    await service.patch(path, { assets: ['T', 'ETH'], assetsFromBlock: block });
    // The request's own catch-up is cancelled, so only what is still owed can bring the coin.
    for (const { id } of await service.all('sync-runs?purpose=CATCH_UP'))
      await service.request('POST', `sync-runs/${id}/cancel`);
    release!();
    await service.ended(runId);
    await nothingUnread(service);
    expect(await confirmedAmounts(service)).toEqual([1, 101]);
  });

  it('keeps what a disabled address is owed, and starts an added asset at the fork of a deep reorg', async () => {
    const { chain, node, service, pay, wallet, path, caughtUp } = await watchTokenOnly();
    const first = await pay(1, 101);
    const mend = failPastReads(node, first);
    await service.patch(path, { status: 'DISABLED' });
    await service.patch(path, { assets: null, assetsFromBlock: first });
    mend();
    await service.patch(path, { status: 'ACTIVE' });
    await nothingUnread(service);
    expect(await confirmedAmounts(service)).toEqual([1, 101]);

    await service.patch(path, { assets: ['T'] });
    chain.mineEmpty(10);
    await caughtUp();
    await service.patch(path, { assets: null });
    chain.rewind(8);
    chain.mine(chain.coinPayment(wallet, 102));
    chain.mineEmpty(10);
    await caughtUp();
    expect(await confirmedAmounts(service)).toEqual([1, 101, 102]);
  });

  it('on a bridge, adds one or moves the address only from a given block', async () => {
    const bridge = await started(new FakeBridge().listen());
    const service = await Service.start({
      chains: { bridged: bridge.chain({ assets: PUSH_CHAINS.pushed.assets }) },
    });
    const { id } = await service.watch('bridged', 'a', { asset: 'USDC' });
    bridge.report('a', { status: 'SEEN', confirmations: 1 });
    bridge.report('a', { asset: 'ETH', txHash: 'early', blockHeight: 90 });
    await service.run(`addresses/${id}/sync`);
    const change = (body: object) => service.request('PATCH', `addresses/${id}`, body);
    expect(await change({ assets: null })).toMatchObject({
      status: 400,
      body: { errors: [{ field: 'assetsFromBlock' }] },
    });
    const { id: accountId } = await service.post('accounts');
    expect(await change({ accountId })).toMatchObject({
      status: 400,
      body: { errors: [{ field: 'accountFromBlock' }] },
    });
    expect(await change({ accountId, accountFromBlock: 101 })).toMatchObject({ status: 200 });
    bridge.report('a', { asset: 'ETH', txHash: 'late', blockHeight: 101 });
    await service.patch(`addresses/${id}`, { assets: ['ETH', 'USDC'], assetsFromBlock: 101 });
    await service.transfersBecome([{ historical: true }, { historical: false }], 'asset=ETH');
  });

  it('on a bridge, follows the deposits from before one was removed to their end, and then asks no more', async () => {
    const bridge = await started(new FakeBridge().listen());
    const service = await Service.start({
      chains: { bridged: bridge.chain({ assets: PUSH_CHAINS.pushed.assets }) },
    });
    const path = `addresses/${(await service.watch('bridged', 'a')).id}`;
    const sync = async () => {
      await service.runsEnded();
      await service.run(`${path}/sync`);
    };
    const slow = { txHash: 'slow', amount: '0.000002', blockHeight: 101 };
    bridge.pageSize = 1;
    bridge.report('a', { amount: '0.000001' });
    bridge.report('a', { ...slow, status: 'SEEN', confirmations: 1 });
    await service.patch(path, { assets: ['ETH'] });
    await service.runsEnded();
    expect(await confirmedAmounts(service)).toEqual([1]);

    bridge.report('a', slow);
    await sync();
    bridge.report('a', { txHash: 'late', amount: '0.000003', blockHeight: 200 });
    bridge.requests.length = 0;
    await sync();
    expect(bridge.requests.map(({ query }) => query.asset)).toEqual(['ETH']);

    await service.patch(path, { assets: null, assetsFromBlock: 300 });
    await sync();
    expect(await service.transfers('txHash=late')).toMatchObject([{ historical: true }]);
    expect(await confirmedAmounts(service)).toEqual([1, 2]);
  });
});

describe('accounts and lists of addresses', () => {
  it('renames an account, and lists and exports addresses by chain and status', async () => {
    const service = await Service.start({ chains: { ...PUSH_CHAINS, other: PUSH_CHAINS.pushed } });
    const item = (chainId: string, address: string, more = {}) => ({
      externalRef: address,
      chainId,
      address,
      ...more,
    });
    const addresses = [
      item('pushed', 'a', { assets: ['ETH', 'USDC'], label: '=cmd' }),
      item('other', 'b'),
      item('pushed', 'c'),
    ];
    await service.post('addresses/bulk', { addresses });
    const [a, , c] = await service.all('addresses');
    await service.patch(`addresses/${c.id}`, { status: 'DISABLED' });
    const listed = async (query: string) =>
      (await service.all(`addresses?${query}`)).map(({ address }) => address).join('');
    expect(
      await Promise.all(
        ['', 'chainId=pushed', 'status=DISABLED', 'chainId=pushed&status=ACTIVE'].map(listed),
      ),
    ).toEqual(['abc', 'ac', 'c', 'a']);
    expect(
      await service.post('addresses/bulk', { addresses: [item('pushed', 'a', { asset: 'ETH' })] }),
    ).toMatchObject({ existing: 1 });
    expect(
      await service.request('POST', 'addresses/bulk', { addresses: [item('pushed', 'a')] }),
    ).toMatchObject({ status: 400 });

    expect(await service.request('PATCH', `accounts/${a.accountId}`, { externalRef: 'b' })).toMatchObject({
      status: 409,
    });
    await push(service, 'a');
    await service.patch(`accounts/${a.accountId}`, { externalRef: 'renamed' });
    expect(await service.transfers()).toMatchObject([{ accountId: a.accountId, externalRef: 'renamed' }]);
    expect(parse(await service.get<string>('addresses.csv?chainId=pushed'), { columns: true })).toMatchObject(
      [
        { id: a.id, externalRef: 'renamed', assets: 'USDC ETH', label: "'=cmd", status: 'ACTIVE' },
        { address: 'c', assets: '', status: 'DISABLED' },
      ],
    );
  });
});

describe('erasing an account', () => {
  it('leaves its names nowhere, keeps its transfers, and touches no other account', async () => {
    const service = await Service.start({ chains: PUSH_CHAINS });
    const receiver = await Receiver.register(service);
    receiver.onTry = ({ event }) => ({ status: 200, body: `credited ${event.data.externalRef}` });
    const { id } = await service.post('accounts', { externalRef: 'Alice 1' });
    const bob = await service.post('accounts', { externalRef: 'Bob' });
    const register = (accountId: string, address: string, label: string) =>
      service.post(`accounts/${accountId}/addresses`, { chainId: 'pushed', address, label });
    const [own, given] = [
      await register(id, 'a', 'Alice 2'),
      await register(id, 'given', 'Alice 3'),
      await register(bob.id, 'b', 'Of Bob'),
    ];
    await service.patch(`addresses/${own.id}`, { label: 'Alice 4' });
    await service.patch(`addresses/${given.id}`, { accountId: bob.id, label: null });
    await service.patch(`accounts/${id}`, { externalRef: 'Alice 5' });
    const many = Array.from({ length: 2500 }, (_, index) => ({
      accountId: id,
      chainId: 'pushed',
      address: `m${index}`,
      label: 'Alice 6',
    }));
    await service.post('addresses/bulk', { addresses: many });
    for (const address of ['a', 'b']) await push(service, address);
    await until(async () => (await service.all('deliveries?status=DELIVERED')).length === 4);

    expect(await service.post(`accounts/${id}/erase`)).toMatchObject({
      externalRef: null,
      erasedAt: expect.any(String),
    });
    const dump = await dumpOf(service);
    expect(dump).not.toContain('Alice');
    for (const kept of ['credited Bob', 'Of Bob']) expect(dump).toContain(kept);
    expect(await service.events()).toMatchObject([
      ...Array(2).fill({ data: { accountId: id, externalRef: null } }),
      ...Array(2).fill({ data: { externalRef: 'Bob' } }),
    ]);
    expect((await service.all('addresses?status=ACTIVE')).map(({ address }) => address)).toEqual([
      'given',
      'b',
    ]);
    expect(await service.request('POST', 'observed-events', pushedEvent('m0'))).toMatchObject({
      status: 404,
    });
    for (const [method, path, body] of [
      ['PATCH', `accounts/${id}`, { externalRef: 'back' }],
      ['POST', `accounts/${id}/addresses`, { chainId: 'pushed', address: 'new' }],
      ['PATCH', `addresses/${own.id}`, { status: 'ACTIVE' }],
      ['PATCH', `addresses/${own.id}`, { label: 'back' }],
      ['PATCH', `addresses/${given.id}`, { accountId: id }],
    ] as const)
      expect(await service.request(method, path, body)).toMatchObject({
        status: 409,
        body: { code: 'account_erased' },
      });
  });

  it('reaches the label of an address that is moved away before its turn', async () => {
    const service = await Service.start({ chains: PUSH_CHAINS, env: { ASSET_SYNC_ROLE: 'api' } });
    const { id, accountId } = await service.watch('pushed', 'a', { label: 'Alice' });
    await service.app.get(AccountEraser).begin({ name: 'test' }, accountId);
    await service.patch(`addresses/${id}`, { accountId: (await service.post('accounts')).id });
    const worker = await service.restart({ env: { ASSET_SYNC_ROLE: 'all' } });
    await until(async () => !(await dumpOf(worker)).includes('Alice'));
  });

  it('is finished in the background if its request is cut short, and an address that is given away then catches up', async () => {
    const { chain, service, wallet, address, caughtUp } = await followModel();
    await service.patch(`addresses/${address.id}`, { label: 'Alice' });
    await service.sql('ALTER TABLE addresses ADD CONSTRAINT cut_short CHECK (disabled_from IS NULL)');
    expect(await service.request('POST', `accounts/${address.accountId}/erase`)).toMatchObject({
      status: 500,
    });
    await service.sql('ALTER TABLE addresses DROP CONSTRAINT cut_short');
    await service.eventually(`addresses/${address.id}`, { status: 'DISABLED', label: null });

    chain.mine(chain.payment(wallet, 1));
    chain.mineEmpty(3);
    await caughtUp();
    await service.patch(`addresses/${address.id}`, {
      accountId: (await service.post('accounts')).id,
      status: 'ACTIVE',
    });
    await service.transfersBecome([{ status: 'CONFIRMED', accountId: address.accountId }]);
  });
});
