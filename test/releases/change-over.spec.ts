import { randomAddress } from '../../tools/devkit/anvil';
import { started } from '../support/cleanup';
import { createPostgresDatabase, describeOnPostgres } from '../support/database';
import { depositsBecome, sumOfCredits, watchAs } from '../support/deposits';
import { shuffledRepeats } from '../support/documented-ledger';
import { onEventOf } from '../support/manual';
import { push } from '../support/push-chain';
import { Service } from '../support/service';
import { KEEP_EVERYTHING } from './support/outcome';
import { Release } from './support/release';
import { restoreDump } from './support/restore';
import { StandIns } from './support/stand-ins';

const RANK = { SEEN: 0, CONFIRMED: 1, REVERTED: 2 };

/** What the changelog's program credits an account, with the rule of 0.2.0's manual as its old way. */
async function creditedBy(events: any[], accountId: string): Promise<{ oldWay: bigint; newWay: bigint }> {
  const ranks = new Map<string, number>();
  const ofDeposits: any[] = [];
  let oldWay = 0n;
  const onEvent = onEventOf('CHANGELOG.md', {
    newWay: (event: any) => ofDeposits.push(event),
    oldWay: ({ data }: any) => {
      const [known, rank] = [ranks.get(data.id) ?? -1, RANK[data.status as keyof typeof RANK]];
      if (data.accountId !== accountId || data.direction !== 'INBOUND' || rank <= known) return;
      ranks.set(data.id, rank);
      if (rank === RANK.CONFIRMED) oldWay += BigInt(data.rawAmount);
      else if (known === RANK.CONFIRMED) oldWay -= BigInt(data.rawAmount);
    },
  });
  for (const event of events) await onEvent(event);
  return { oldWay, newWay: sumOfCredits(ofDeposits, accountId) };
}

describeOnPostgres("the changelog's steps to change over to deposits, on the database of 0.2.0", () => {
  it('credit each payment once, in the old way or in the new', async () => {
    const release = new Release('0.2.0');
    const { world, chains, variables, webhook, answers } = release.read('dump.json');
    const database = await createPostgresDatabase();
    await restoreDump(release, database.DATABASE_URL);
    const standIns = await started(StandIns.start(world));
    const { chain } = standIns;
    const env = { ...KEEP_EVERYTHING, ...standIns.variables, ...variables, POLL_INTERVAL: '100ms' };
    const { model, pushed } = chains as any;
    const apiOnly = await Service.start({
      chains: { model, pushed },
      env: { ...env, ASSET_SYNC_ROLE: 'api' },
      database,
    });
    // The recorded URL has the port that the receiver had then, so it is changed before anything is sent.
    await apiOnly.patch(`webhooks/${webhook.id}`, { url: standIns.endpoint.url });
    const service = await apiOnly.restart({ env: { ASSET_SYNC_ROLE: 'all' } });
    const grow = async (blocks: number) => {
      chain.mineEmpty(blocks);
      await service.chainWhere('model', { scannedHeight: chain.height, confirmedHeight: chain.height - 2 });
    };
    const expectCredited = async (accountId: string, oldWay: bigint, newWay: bigint) => {
      const events = await service.events();
      for (const arrivals of [events, ...shuffledRepeats(events, 20)])
        expect(await creditedBy(arrivals, accountId)).toEqual({ oldWay, newWay });
    };

    await grow(0);
    const { address, accountId } = await service.watch('model', randomAddress());
    const [kept, minedAgain, lost, seen] = [10, 200, 3000, 40_000].map((amount) =>
      chain.payment(address, amount),
    ) as [any, any, any, any];
    chain.mine(kept);
    chain.mine(minedAgain, lost);
    chain.mine(seen);
    await grow(1);
    await expectCredited(accountId, 3210n, 0n);
    expect(await service.events('deposit.')).toEqual([]);
    expect(await service.request('GET', 'deposits')).toMatchObject({
      status: 409,
      body: { code: 'deposits_not_started' },
    });

    const gas = await watchAs(service, 'GAS', 'model');
    await service.post('deposits/start');
    chain.mine(chain.transaction({ asset: 'ETH', from: gas.address, to: address, amount: 5n }));
    await grow(2);
    await expectCredited(accountId, 3210n, 40_000n);

    // One reorg takes back credits of both kinds.
    chain.rewind(6);
    chain.mine(minedAgain, seen);
    await grow(6);
    await expectCredited(accountId, 10n, 40_200n);

    // 0.2.0 itself confirmed one of these reports, and saw the other.
    const reported = answers['transfers?limit=1000'].find(({ txHash }: any) => txHash === 'confirmed');
    const before = await creditedBy(await service.events(), reported.accountId);
    for (const txHash of ['confirmed', 'seen']) await push(service, 'wallet', { txHash });
    await expectCredited(reported.accountId, before.oldWay, 1_500_000n);
    await push(service, 'wallet', { txHash: 'confirmed', status: 'REVERTED' });
    await expectCredited(reported.accountId, before.oldWay - 1_500_000n, 1_500_000n);
    await push(service, 'wallet', { txHash: 'confirmed', blockHeight: 101, blockHash: 'another' });
    await expectCredited(reported.accountId, before.oldWay - 1_500_000n, 3_000_000n);

    await service.runsEnded();
    expect(await service.run('chains/model/rescans', { fromBlock: 1 })).toMatchObject({
      status: 'SUCCEEDED',
    });
    const deposit = { accountId, status: 'CREDITED' };
    await depositsBecome(service, 'chainId=model', [deposit, deposit]);
    await expectCredited(accountId, 10n, 40_200n);
  });
});
