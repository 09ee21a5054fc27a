import { Client } from 'pg';
import { randomAddress } from '../../../tools/devkit/anvil';
import { until } from '../../../tools/devkit/wait';
import { onCleanup } from '../../support/cleanup';
import { createDatabase, describeOnPostgres } from '../../support/database';
import { hideLogs, inventing, lieAboutLogs, tellTruth } from '../../support/lies';
import { followModel, WITH_COIN } from '../../support/model-setup';
import { differencesOf, rawBalances, reconcile } from '../../support/reconciling';
import type { Service } from '../../support/service';

const reason = 'Paid out by the issuer';

/** Two addresses, each of which has 5 more on the chain than any block explains. */
async function withDifferences(options = {}) {
  const setup = await followModel(options);
  const { chain, node, service } = setup;
  const other = await service.watch('model', randomAddress());
  chain.mineEmpty(20);
  Object.assign(node, { endowment: 5n, stateWindow: 10 });
  const again = () => reconcile(service, 'model', () => chain.mineEmpty(2));
  const reconciliation = await again();
  const accept = (body: object = {}, { id } = reconciliation) =>
    service.request('POST', `reconciliations/${id}/accept`, { reason, ...body });
  return { ...setup, other, reconciliation, again, accept };
}

describe('accepting differences', () => {
  it('refuses one that was already booked at a later block', async () => {
    const { service, address, other, accept } = await withDifferences();
    await accept({ addressIds: [address.id] });
    await service.sql(
      `INSERT INTO adjustments OVERRIDING USER VALUE SELECT (jsonb_populate_record(booked, to_jsonb(changes))).*
       FROM adjustments booked, LATERAL (
         SELECT gen_random_uuid() AS id, $1::text AS address_id, $2::text AS address, block_height + 1 AS block_height
       ) changes`,
      [other.id, other.address],
    );
    expect((await accept()).body.code).toBe('differences_changed');
  });

  it('books each once, with who did it and why, and the next reconciliation matches', async () => {
    const { service, wallet, address, other, reconciliation, again, accept } = await withDifferences();
    expect((await accept({ addressIds: [address.id.toUpperCase()] })).body).toMatchObject({
      differing: 2,
      accepted: 1,
    });
    expect((await differencesOf(service, reconciliation)).map(({ accepted }) => accepted)).toEqual([
      true,
      false,
    ]);
    await Promise.all([accept(), accept()]);

    expect(await service.all('adjustments')).toMatchObject([
      { addressId: other.id, rawAmount: '5' },
      {
        addressId: address.id,
        asset: 'T',
        amount: '0.000005',
        reason,
        createdBy: 'admin',
        reconciliationId: reconciliation.id,
      },
    ]);
    expect(await rawBalances(service)).toEqual({ [`${wallet} T`]: 5n, [`${other.address} T`]: 5n });
    expect(
      await rawBalances(service, `addressId=${address.id}&atBlock=${reconciliation.blockHeight - 1}`),
    ).toEqual({ [`${wallet} T`]: 0n });
    await until(async () => (await service.metric('asset_sync_balance_differences{chain="model"}')) === 0);
    expect(await again()).toMatchObject({ status: 'MATCHED', healed: 0 });
  });

  it('is for admins alone, and needs a reason and addresses that differ', async () => {
    const { service, address, reconciliation, accept } = await withDifferences();
    const operator = { username: 'operator', password: 'the password of the operator' };
    await service.post('users', { ...operator, role: 'OPERATOR' });
    expect(
      (await service.as(operator).request('POST', `reconciliations/${reconciliation.id}/accept`, { reason }))
        .status,
    ).toBe(403);
    for (const body of [{ reason: ' ' }, { addressIds: [] }, { addressIds: [address.id, reconciliation.id] }])
      expect((await accept(body)).status).toBe(400);
    expect(await service.all('adjustments')).toEqual([]);
  });

  it('is refused for an older reconciliation, while blocks are unread, and once the books have changed', async () => {
    const { chain, service, wallet, address, again, accept, node } = await withDifferences();
    node.onCall = ({ method }, honest) => (method === 'eth_getLogs' ? [] : honest());
    chain.mine(chain.payment(wallet, 1));
    const newest = await again();
    expect((await accept()).body.code).toBe('reconciliation_not_newest');

    await service.patch('chains/model', { enabled: false });
    await service.sql(
      `INSERT INTO unread_blocks (chain_id, address_id, reason, awaits_rescan, blocks, next_attempt_at) VALUES ('model', $1, 'CATCH_UP_DEFERRED', true, '{[3,5)}', now())`,
      [address.id],
    );
    expect((await accept({}, newest)).body.code).toBe('blocks_unread');

    node.onCall = (_call, honest) => honest();
    await service.patch('chains/model', { enabled: true });
    await service.run('chains/model/rescans', { fromBlock: 0 });
    expect((await accept({}, newest)).body.code).toBe('differences_changed');
    expect(await service.all('adjustments')).toEqual([]);
  });
});

describe('an accepted difference', () => {
  it('is corrected by what is found in its blocks later, and not by a reorg of them', async () => {
    const { chain, node, service, wallet, caughtUp } = await followModel();
    const again = () => reconcile(service, 'model', () => chain.mineEmpty(2));
    const adjusted = async () =>
      (await service.all('adjustments')).reverse().map(({ rawAmount, createdBy }) => [rawAmount, createdBy]);
    const acceptMissed = async (amount: number) => {
      const { number } = chain.mine(chain.payment(wallet, amount));
      chain.mineEmpty(2);
      await caughtUp();
      await service.post(`reconciliations/${(await again()).id}/accept`, { reason });
      return number;
    };
    const rescan = (fromBlock: number, toBlock: number) =>
      service.run('chains/model/rescans', { fromBlock, toBlock });
    node.onCall = ({ method }, honest) => (method === 'eth_getLogs' ? [] : honest());
    const first = await acceptMissed(100);
    const second = await acceptMissed(20);
    node.onCall = (_call, honest) => honest();

    await rescan(first, first);
    expect(await rawBalances(service)).toEqual({ [`${wallet} T`]: 120n });
    await rescan(first, second);
    const corrected = [
      ['100', 'admin'],
      ['20', 'admin'],
      ['-100', '(service)'],
      ['-20', '(service)'],
    ];
    expect(await adjusted()).toEqual(corrected);
    expect(await rawBalances(service, `atBlock=${second - 1}`)).toEqual({ [`${wallet} T`]: 100n });

    const depth = chain.height - second + 1;
    chain.rewind(depth);
    chain.mine(chain.payment(wallet, 3));
    chain.mineEmpty(depth);
    await caughtUp();
    expect(await rawBalances(service)).toEqual({ [`${wallet} T`]: 103n });
    expect(await adjusted()).toEqual(corrected);
  });

  it('is corrected by a fee that is found later, unless the opening amount includes that', async () => {
    const { chain, node, service, caughtUp } = await followModel({ chain: WITH_COIN });
    const wallet = randomAddress();
    const payFee = (fee: bigint) => {
      chain.mine({ ...chain.transaction(), sent: { by: wallet, fee } });
      chain.mineEmpty(2);
      return caughtUp();
    };
    node.endowment = 1000n;
    await payFee(4n);
    await service.watch('model', wallet, { assets: ['ETH'] });
    await payFee(7n);
    // An earlier release did not know this kind of row.
    await service.sql('DELETE FROM postings');
    node.onCall = async ({ method }, honest) => {
      const answer = await honest();
      return method === 'eth_getTransactionReceipt' ? { ...answer, effectiveGasPrice: '0x0' } : answer;
    };
    const { id } = await reconcile(service, 'model', () => chain.mineEmpty(2));
    await service.post(`reconciliations/${id}/accept`, { reason });
    node.onCall = (_call, honest) => honest();

    await service.run('chains/model/rescans', { fromBlock: 20 });
    expect(await service.all('fees')).toHaveLength(2);
    expect((await service.all('adjustments')).map(({ rawAmount }) => rawAmount)).toEqual(['7', '-7']);
    expect((await rawBalances(service))[`${wallet} ETH`]).toBe(989n);
  });

  it('is not corrected by a held transfer until that is confirmed', async () => {
    const { chain, nodes, service, wallet, caughtUp } = await followModel({ endpoints: 2 });
    const { number } = chain.mine(chain.payment(randomAddress(), 1));
    chain.mineEmpty(20);
    await caughtUp();
    for (const node of nodes) Object.assign(node, { endowment: 5n, stateWindow: 10 });
    const { id } = await reconcile(service, 'model', () => chain.mineEmpty(2));
    await service.post(`reconciliations/${id}/accept`, { reason });

    lieAboutLogs(nodes[0]!, inventing(wallet));
    await service.run('chains/model/rescans', { fromBlock: number, toBlock: number });
    const [held] = await service.transfers();
    expect(held).toMatchObject({ status: 'SEEN', hold: 'DISPUTED' });
    expect(await rawBalances(service)).toEqual({ [`${wallet} T`]: 5n });
    await service.post(`transfers/${held.id}/settle`, { status: 'CONFIRMED', reason });
    expect(await rawBalances(service)).toEqual({ [`${wallet} T`]: 5n });
  });
});

/** Keeps an acceptance open after its checks. */
async function blockBookings(service: Service) {
  const blocker = new Client(service.database.DATABASE_URL);
  await blocker.connect();
  onCleanup(() => blocker.end());
  await blocker.query('BEGIN; LOCK adjustments IN SHARE MODE');
  const waiting = `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`;
  return { waiters: async () => (await service.sql(waiting)).length, release: () => blocker.query('COMMIT') };
}

describeOnPostgres('a long acceptance', () => {
  it('holds up no new deposit, and is corrected by a cause that is found meanwhile', async () => {
    const { chain, node, service, wallet, caughtUp } = await followModel();
    hideLogs(node);
    const { number } = chain.mine(chain.payment(wallet, 100));
    const { id } = await reconcile(service, 'model', () => chain.mineEmpty(2));
    tellTruth(node);
    const { waiters, release } = await blockBookings(service);
    const accepted = service.post(`reconciliations/${id}/accept`, { reason });
    await until(async () => (await waiters()) === 1);
    chain.mine(chain.payment(wallet, 3));
    chain.mineEmpty(2);
    await caughtUp();

    const rescan = service.run('chains/model/rescans', { fromBlock: number, toBlock: number });
    await until(async () => (await waiters()) > 1 || (await service.transfers()).length > 1);
    await Promise.all([release(), accepted, rescan]);
    expect(await rawBalances(service)).toEqual({ [`${wallet} T`]: 103n });
  });

  it('gives way to a newer reconciliation, which may heal or book the same differences', async () => {
    const { service, again, accept } = await withDifferences();
    const other = await service.replica({ env: { ASSET_SYNC_ROLE: 'api' } });
    const { waiters, release } = await blockBookings(service);
    const waitersAre = (count: number) => until(async () => (await waiters()) === count);

    const first = accept();
    await waitersAre(1);
    const second = other.request('POST', `reconciliations/${(await again()).id}/accept`, { reason });
    await waitersAre(2);
    await release();
    expect([(await first).body.code, (await second).status]).toEqual(['reconciliation_not_newest', 200]);
    expect(await service.all('adjustments')).toHaveLength(2);
  });

  it("has a request's time for each batch, since there may be a million differences", async () => {
    const env = { ASSET_SYNC_DATABASE_REQUEST_TIMEOUT: '1500ms' };
    const { service, accept } = await withDifferences({ env, database: await createDatabase() });
    await service.sql(
      `CREATE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(0.8); RETURN NULL; END'`,
    );
    for (const table of ['adjustments', 'audit_log'])
      await service.sql(`CREATE TRIGGER dawdle AFTER INSERT ON ${table} EXECUTE FUNCTION dawdle()`);
    expect((await accept()).body).toMatchObject({ accepted: 2 });
  });
});
