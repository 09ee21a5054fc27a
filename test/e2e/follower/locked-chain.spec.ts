import { Client } from 'pg';
import { until } from '../../../tools/devkit/wait';
import { onCleanup } from '../../support/cleanup';
import { describeOnPostgres } from '../../support/database';
import { followModel, morePolls } from '../../support/model-setup';

/** More than a follower's term. */
const CLOCK_JUMP_MS = 6 * 60_000;

async function connect(url: string): Promise<Client> {
  const client = new Client(url);
  await client.connect();
  onCleanup(() => client.end());
  return client;
}

async function lockChains(client: Client): Promise<void> {
  await client.query('BEGIN; SELECT FROM chains FOR NO KEY UPDATE');
}

/** How many connections wait for a lock in this database. */
async function countWaiters(client: Client): Promise<number> {
  const { rowCount } = await client.query(
    `SELECT FROM pg_stat_activity WHERE datname = current_database() AND cardinality(pg_blocking_pids(pid)) > 0`,
  );
  return rowCount ?? 0;
}

/**
 * Keeps the chain's row locked until the test ends, as a rescan and an import do between them. Whoever waits for it
 * gets a turn, but the next locker has queued up by then, so whoever will not wait never finds it free.
 */
async function keepChainsLocked(url: string): Promise<void> {
  const observer = await connect(url);
  let [holder, next] = [await connect(url), await connect(url)];
  const testEnded = new AbortController();
  const waitersReach = (count: number) =>
    until(async () => testEnded.signal.aborted || (await countWaiters(observer)) >= count, Infinity);

  async function takeTurns(): Promise<void> {
    while (!testEnded.signal.aborted) {
      await waitersReach(1);
      const locked = lockChains(next);
      await waitersReach(2);
      await holder.query('COMMIT');
      await locked;
      [holder, next] = [next, holder];
    }
  }

  await lockChains(holder);
  const turns = takeTurns();
  onCleanup(() => (testEnded.abort(), turns));
}

function moveClockForward(ms: number): void {
  const realNow = Date.now.bind(Date);
  const clock = jest.spyOn(Date, 'now').mockImplementation(() => realNow() + ms);
  onCleanup(() => clock.mockRestore());
}

describeOnPostgres('a chain whose row other work keeps locked without a break', () => {
  it("is still followed after the follower's term has ended", async () => {
    const { chain, node, service, wallet, caughtUp } = await followModel();
    const newestLease = async () => (await service.sql('SELECT last_value FROM lease_epochs'))[0].last_value;
    await keepChainsLocked(service.database.DATABASE_URL!);
    chain.mine(chain.payment(wallet, 1));
    await caughtUp();
    const firstLease = await newestLease();

    moveClockForward(CLOCK_JUMP_MS);
    await morePolls(node);
    chain.mine(chain.payment(wallet, 2));
    chain.mineEmpty(2);

    await service.transfersBecome([{ status: 'CONFIRMED' }, { status: 'CONFIRMED' }]);
    expect(await newestLease()).toBeGreaterThan(firstLease);
  });
});
