import fc from 'fast-check';
import type { DomainError } from '../../../src/domain';
import { toReport } from '../../../src/modules/ledger/api/observed-events.dto';
import { ObservedEventsService } from '../../../src/modules/ledger/observed-events.service';
import { RegistrationService } from '../../../src/modules/registration/registration.service';
import { NO_SUCH_ID } from '../../support/api-setup';
import { createDatabase } from '../../support/database';
import { PUSH_CHAINS, pushedEvent } from '../../support/push-chain';
import { Service } from '../../support/service';

// The services are called directly, since only that fixes the order in which concurrent requests arrive.
let service: Service;
beforeAll(async () => {
  service = await Service.start({
    chains: { ...PUSH_CHAINS, alone: PUSH_CHAINS.pushed },
    env: { ASSET_SYNC_ROLE: 'api' },
    database: await createDatabase(),
  });
  for (const chainId of ['pushed', 'alone']) await service.watchAll(chainId, ['a', 'b']);
  await service.sql(
    `ALTER TABLE transfers ADD CHECK (tx_hash <> 'fault'); ALTER TABLE addresses ADD CHECK (address <> 'fault')`,
  );
});

const codeOf = (error: unknown) => (error as Partial<DomainError>).code ?? 'fault';

function observe(address: string, more: object): Promise<string> {
  return service.app
    .get(ObservedEventsService)
    .observe(toReport(pushedEvent(address, more) as any))
    .then(({ result, status }) => `${result} ${status}`, codeOf);
}

async function countCommits(table: string, where: string): Promise<number> {
  return (await service.sql(`SELECT DISTINCT xmin::text FROM ${table} WHERE ${where}`)).length;
}

describe('pushed reports that come at once', () => {
  it('share a commit, which a refused one does not disturb', async () => {
    await observe('a', { txHash: 'old' });
    const answers = await Promise.all([
      observe('stranger', { txHash: 'new-1' }),
      observe('a', { txHash: 'new-2' }),
      observe('a', { txHash: 'old', amount: '7' }),
      observe('a', { txHash: 'new-3', amount: '0.0000001' }),
      observe('b', { txHash: 'new-4', status: 'SEEN', confirmations: 1 }),
    ]);
    expect(answers).toEqual([
      'address_not_watched',
      'CREATED CONFIRMED',
      'transfer_conflict',
      'invalid_request',
      'CREATED SEEN',
    ]);
    expect(await countCommits('transfers', `tx_hash LIKE 'new-%'`)).toBe(1);
  });

  it('are stored although the database fails one of them', async () => {
    const answers = await Promise.all(['before', 'fault', 'after'].map((txHash) => observe('a', { txHash })));
    expect(answers).toEqual(['CREATED CONFIRMED', 'fault', 'CREATED CONFIRMED']);
  });

  it('get the answers, transfers and events that they get one at a time', async () => {
    const report = fc.record({
      address: fc.constantFrom('a', 'b', 'stranger'),
      txHash: fc.integer({ min: 1, max: 8 }).map((number) => `random-${number}`),
      amount: fc.constantFrom('1', '1', '1', '2'),
      status: fc.constantFrom('SEEN', 'SEEN', 'CONFIRMED', 'REVERTED'),
      confirmations: fc.integer({ min: 0, max: 4 }),
      blockHash: fc.constantFrom('x', 'y', null),
    });
    const reports = fc.sample(report, { seed: 1, numRuns: 80 });
    const together = await Promise.all(reports.map((each) => observe(each.address, each)));
    const alone = [];
    for (const each of reports) alone.push(await observe(each.address, { ...each, chainId: 'alone' }));
    expect(together).toEqual(alone);

    const events = await service.events('transfer.');
    /** Sorted by transfer. The sort is stable, so each transfer's events keep their order. */
    const eventsOn = (chainId: string) =>
      events
        .filter(({ data }) => data.chainId === chainId && data.txHash.startsWith('random'))
        .map(({ type, data }) => [
          `${data.txHash} ${data.address}`,
          type,
          data.blockHash,
          data.amount,
          data.confirmations,
        ])
        .sort(([a], [b]) => a.localeCompare(b));
    expect(eventsOn('pushed').length).toBeGreaterThan(16);
    expect(eventsOn('pushed')).toEqual(eventsOn('alone'));
    const transfersOn = async (chainId: string) =>
      (await service.transfers(`chainId=${chainId}`))
        .filter(({ txHash }) => txHash.startsWith('random'))
        .map((each) =>
          [each.txHash, each.address, each.status, each.blockHash, each.amount, each.confirmations].join(),
        )
        .sort();
    expect(await transfersOn('pushed')).toEqual(await transfersOn('alone'));
  });
});

describe('registrations that come at once', () => {
  function register(name: string, accountId: string, address: string): Promise<string> {
    return service.app
      .get(RegistrationService)
      .register({ name, isAdmin: false, requestId: `of-${name}` }, accountId, { chainId: 'pushed', address })
      .then((stored) => stored.address, codeOf);
  }

  it('share a commit, in which the first gets an address, and each has its own audit entry', async () => {
    const [first, second] = [await service.post('accounts'), await service.post('accounts')];
    const answers = await Promise.all([
      register('ann', NO_SUCH_ID, 'new-1'),
      register('bob', first.id, 'new-1'),
      register('cat', second.id, 'new-1'),
      register('dan', first.id, 'new-1'),
      register('eve', second.id, 'new-2'),
    ]);
    expect(answers).toEqual(['account_not_found', 'new-1', 'address_taken', 'address_taken', 'new-2']);
    expect(await countCommits('addresses', `address LIKE 'new-%'`)).toBe(1);
    expect(await service.all('audit-log?action=address.register')).toMatchObject([
      { actor: 'eve', requestId: 'of-eve', after: { address: 'new-2', accountId: second.id } },
      { actor: 'bob', requestId: 'of-bob', after: { address: 'new-1', accountId: first.id } },
    ]);
  });

  it('are stored although the database fails one of them', async () => {
    const { id } = await service.post('accounts');
    const addresses = ['before', 'fault', 'after'];
    expect(await Promise.all(addresses.map((address) => register('ann', id, address)))).toEqual(addresses);
    expect(await service.all(`accounts/${id}/addresses`)).toMatchObject([
      { address: 'before' },
      { address: 'after' },
    ]);
  });
});
