import { randomUUID } from 'node:crypto';
import { createRequire } from 'node:module';
import { Pool } from 'undici';
import { basicAuthorization } from '../devkit/api-client';
import { listeningUrl } from '../devkit/service-process';
import { CHAINS, registerWallets, reportOf } from './history';
import { check, type Lab, LOGIN, type RunningService, sideBySide } from './lab';
import type { Measure } from './report';

const TRANSFERS = 10_000;
const CLIENTS = 16;

/** Gives the transfers' ids. */
async function pushTransfers(service: RunningService): Promise<string[]> {
  await registerWallets(service);
  let sent = 0;
  const client = async () => {
    while (sent++ < TRANSFERS) await service.post('observed-events', reportOf('wallet-0', randomUUID()));
  };
  await Promise.all(Array.from({ length: CLIENTS }, client));
  const ids = (await service.all<{ id: string }>('transfers')).map(({ id }) => id);
  check('the transfers', ids.length, TRANSFERS);
  return ids;
}

async function requestsPerSecond(
  origin: string,
  ids: string[],
  authorization = basicAuthorization(LOGIN),
): Promise<{ perSecond: number }> {
  const pool = new Pool(origin, { connections: CLIENTS });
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
    await Promise.all(Array.from({ length: CLIENTS }, client));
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
  const { ours, withKey, bare } = await lab.withNewService(CHAINS, async (service, url) => {
    const ids = await pushTransfers(service);
    const { key } = await service.post('api-keys', { name: 'benchmark', scopes: ['transfers:read'] });
    const route = lab.peer('bare-route.mjs', [], { DB_URL: url, QUERY: await queryOfService() });
    const bareUrl = await listeningUrl(route);
    return sideBySide({
      ours: () => requestsPerSecond(service.url, ids),
      withKey: () => requestsPerSecond(service.url, ids, `Bearer ${key}`),
      bare: () => requestsPerSecond(bareUrl, ids),
    }).finally(() => route.stop());
  });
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
