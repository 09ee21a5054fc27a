import { createRequire } from 'node:module';
import { Pool } from 'undici';
import { basicAuthorization } from '../devkit/api-client';
import { runSql } from '../devkit/postgres-cluster';
import { listeningUrl } from '../devkit/service-process';
import { check, type Lab, LOGIN, sideBySide } from './lab';
import type { Measure } from './report';

const ASSETS = { USDC: { decimals: 6 }, USDT: { decimals: 6 }, RARE: { decimals: 6 } };
export const CHAINS = {
  main: { provider: 'push', assets: ASSETS },
  quiet: { provider: 'push', assets: ASSETS },
};

/** Transfers a second apart. One account has half of them, and each rare value has one in a hundred. */
export async function fill(lab: Lab, transfers: number): Promise<string> {
  const url = await lab.database();
  await lab.withService(url, CHAINS, () => Promise.resolve());
  await runSql(
    url,
    `INSERT INTO accounts (id, external_ref) SELECT md5('account' || n)::uuid, 'customer-' || n FROM generate_series(0, 99) n;
     INSERT INTO transfers (id, account_id, address_id, asset_id, status, direction, historical, event_index, block_height, block_time, amount, tx_hash, address)
     SELECT gen_random_uuid(), md5('account' || owner)::uuid, md5('address' || owner)::uuid,
       (SELECT id FROM assets WHERE chain_id = CASE WHEN n % 100 = 1 THEN 'quiet' ELSE 'main' END
          AND symbol = CASE WHEN n % 100 = 2 THEN 'RARE' WHEN n % 3 = 0 THEN 'USDT' ELSE 'USDC' END),
       (CASE n % 100 WHEN 3 THEN 'SEEN' WHEN 4 THEN 'REVERTED' ELSE 'CONFIRMED' END)::transfer_status,
       (CASE WHEN n % 100 = 5 THEN 'SELF' WHEN n % 7 = 0 THEN 'OUTBOUND' ELSE 'INBOUND' END)::transfer_direction,
       false, 0, n, to_timestamp(1700000000 + n), n, '0x' || md5(n::text) || md5(n::text), 'wallet-' || owner
     FROM generate_series(1, ${transfers}) n, LATERAL (SELECT CASE WHEN n % 2 = 0 THEN 0 ELSE n % 100 END AS owner) of_row`,
  );
  await runSql(url, 'VACUUM ANALYZE');
  return url;
}

async function requestsPerSecond(
  origin: string,
  ids: string[],
  authorization = basicAuthorization(LOGIN),
): Promise<{ perSecond: number }> {
  const pool = new Pool(origin, { connections: 16 });
  const fire = async (count: number) => {
    let sent = 0;
    const client = async () => {
      while (sent < count) {
        const id = ids[sent++ % ids.length]!;
        const { body } = await pool.request({
          method: 'GET',
          path: `/api/v1/transfers/${id}`,
          headers: { authorization },
        });
        check('the transfer', (await body.text()).slice(7, 43), id);
      }
    };
    await Promise.all(Array.from({ length: 16 }, client));
  };
  await fire(4000);
  const startedAt = performance.now();
  await fire(8000);
  const perSecond = 8_000_000 / (performance.now() - startedAt);
  await pool.close();
  return { perSecond };
}

/** The statement that the built service sends for one transfer. */
async function queryOfService(): Promise<string> {
  const { TransfersRepository } = createRequire(__filename)(
    '../../dist/src/modules/ledger/store/transfers.repository',
  );
  let query = '';
  await new TransfersRepository().find(
    { query: (text: string) => ((query = text), Promise.resolve([])) },
    '',
  );
  return query;
}

export async function get(lab: Lab): Promise<Measure[]> {
  const url = await fill(lab, 10_000);
  const ids = (await runSql<{ id: string }>(url, 'SELECT id FROM transfers')).map(({ id }) => id);
  const route = lab.peer('bare-route.mjs', [], { DB_URL: url, QUERY: await queryOfService() });
  const bareUrl = await listeningUrl(route);
  const { ours, withKey, bare } = await lab.withService(url, CHAINS, async (service) => {
    const { key } = await service.post('api-keys', { name: 'benchmark', scopes: ['transfers:read'] });
    return sideBySide({
      ours: () => requestsPerSecond(service.url, ids),
      withKey: () => requestsPerSecond(service.url, ids, `Bearer ${key}`),
      bare: () => requestsPerSecond(bareUrl, ids),
    });
  });
  await route.stop();
  return [
    {
      name: '`GET /transfers/{id}`, against bare Fastify and `pg`',
      unit: '/s',
      ours: ours.perSecond,
      against: bare.perSecond,
      must: 0.4,
      aim: 0.7,
    },
    {
      name: 'The same with an API key, against a cached user',
      unit: '/s',
      ours: withKey.perSecond,
      against: ours.perSecond,
      // Rounds differ by this much.
      must: 0.95,
    },
  ];
}
