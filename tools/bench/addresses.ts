import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from 'pg';
import { HttpServer, type Reply, type Request } from '../devkit/http-server';
import { FORMAT_MARKER } from '../../src/platform/database/connecting/format-marker';
import { runSql } from '../devkit/postgres-cluster';
import { check, type Lab, sideBySide } from './lab';
import { addressAt } from './provider/busy-chain';
import type { Measure } from './report';

const ASSETS = { USDC: { decimals: 6 } };
const PASS_ADDRESSES = 1000;
const BULK_BATCHES = 10;

class SlowBridge extends HttpServer {
  protected async handle({ url }: Request): Promise<Reply> {
    await sleep(50);
    const address = url.pathname.split('/').at(-2);
    const event = {
      txHash: `tx-${address}`,
      eventIndex: 0,
      address,
      asset: 'USDC',
      amount: '1',
      blockHeight: 1,
      confirmations: 1,
      direction: 'INBOUND',
      status: 'CONFIRMED',
    };
    return { body: { events: [event], hasMore: false, nextCursor: '1' } };
  }
}

export async function pass(lab: Lab): Promise<Measure[]> {
  const bridge = await new SlowBridge().listen();
  const chains = { partner: { provider: 'bridge', rpc: [bridge.url], syncEvery: 'off', assets: ASSETS } };
  const names = Array.from({ length: PASS_ADDRESSES }, (_, index) => `wallet-${index}`);
  const { ours, serial } = await sideBySide({
    ours: () =>
      lab.withNewService(chains, async (service, url) => {
        const { id: accountId } = await service.post('accounts');
        await service.post('addresses/bulk', {
          addresses: names.map((address) => ({ accountId, chainId: 'partner', address })),
        });
        const seconds = await service.timeRun(`accounts/${accountId}/sync`);
        check(
          'count and sum',
          Object.values((await runSql<object>(url, 'SELECT count(*), sum(amount) FROM transfers'))[0]!),
          [PASS_ADDRESSES, PASS_ADDRESSES * 1e6],
        );
        return { perSecond: PASS_ADDRESSES / seconds };
      }),
    // The best that one at a time could do: it only fetches. A tenth of the addresses shows its pace.
    serial: async () => {
      const startedAt = performance.now();
      for (const name of names.slice(0, 100)) await (await fetch(`${bridge.url}/${name}/events`)).json();
      return { perSecond: 100_000 / (performance.now() - startedAt) };
    },
  });
  await bridge.stop();
  return [
    {
      name: 'Account pass over 1,000 bridge addresses at 50 ms, against one at a time',
      unit: '/s',
      ours: ours.perSecond,
      against: serial.perSecond,
      must: 5,
      aim: 12,
    },
  ];
}

export async function bulk(lab: Lab): Promise<Measure[]> {
  const chains = { pushed: { provider: 'push', assets: ASSETS } };
  const batches = Array.from({ length: BULK_BATCHES }, (_, batch) =>
    Array.from({ length: 10_000 }, (_, index) => addressAt(`bulk ${batch}`, index)),
  );

  async function timeBatches<Batch>(
    url: string,
    prepared: Batch[],
    store: (batch: Batch) => Promise<unknown>,
  ) {
    const startedAt = performance.now();
    for (const batch of prepared) await store(batch);
    const perSecond = (BULK_BATCHES * 10_000_000) / (performance.now() - startedAt);
    check(
      'addresses',
      (await runSql<any>(url, 'SELECT count(*) FROM addresses'))[0].count,
      BULK_BATCHES * 10_000,
    );
    return { perSecond };
  }
  const throughApi = (owner: (accountId: string, address: string) => object) =>
    lab.withNewService(chains, async (service, url) => {
      const { id } = await service.post('accounts');
      const bodies = batches.map((batch) =>
        JSON.stringify({
          addresses: batch.map((address) => ({ ...owner(id, address), chainId: 'pushed', address })),
        }),
      );
      return timeBatches(url, bodies, (body) => service.post('addresses/bulk', body));
    });
  const { ours, withAccounts, bare } = await sideBySide({
    ours: () => throughApi((accountId) => ({ accountId })),
    withAccounts: () => throughApi((_accountId, address) => ({ externalRef: address.slice(2, 18) })),
    bare: () =>
      lab.withNewService(chains, async (service, url) => {
        const { id } = await service.post('accounts');
        const db = new Client(url);
        await db.connect();
        const insert = `${FORMAT_MARKER} INSERT INTO addresses (account_id, chain_id, address, from_block) SELECT $1, 'pushed', unnest($2::text[]), 0`;
        return timeBatches(url, batches, (batch) => db.query(insert, [id, batch])).finally(() => db.end());
      }),
  });
  const targets = { unit: '/s', against: bare.perSecond, aim: 0.6 };
  return [
    {
      name: 'Bulk registration, against a bare `unnest` into the same table',
      ours: ours.perSecond,
      must: 0.28,
      ...targets,
    },
    {
      name: 'The same with a new account for each address, against that insert',
      ours: withAccounts.perSecond,
      must: 0.24,
      ...targets,
    },
  ];
}
