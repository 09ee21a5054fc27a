import { once } from 'node:events';
import { type AddressInfo, connect, createServer } from 'node:net';
import { runSql } from '../devkit/postgres-cluster';
import { until } from '../devkit/wait';
import { check, type Lab, type RunningService, sideBySide } from './lab';
import { addressAt } from './provider/busy-chain';
import type { Measure } from './report';
import { Workload } from './workload';

const CLIENTS = 16;
const ROUND_TRIP_MS = 2;
const MS_PER_RUN = Number(process.env.BENCH_WRITES_MS ?? 2500);
const PAID_ADDRESSES = 100;
const PUSH_CHAIN = { provider: 'push', finality: 3, assets: { T: { decimals: 6 } } };

/** Sends one write. Each call gets the next number, from 1 on. */
type Write = (number: number) => Promise<unknown>;

/** Runs `work` with a URL by which every answer of the database comes late. */
async function fromAfar<T>(databaseUrl: string, work: (url: string) => Promise<T>): Promise<T> {
  const url = new URL(databaseUrl);
  const upstream = { host: url.hostname, port: Number(url.port), noDelay: true };
  const proxy = createServer({ noDelay: true }, (client) => {
    const server = connect(upstream);
    client.on('error', () => server.destroy()).pipe(server);
    server.on('data', (data) => setTimeout(() => client.write(data), ROUND_TRIP_MS));
    server.on('error', () => undefined).on('close', () => setTimeout(() => client.end(), ROUND_TRIP_MS));
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  url.host = `127.0.0.1:${(proxy.address() as AddressInfo).port}`;
  return work(url.href).finally(() => proxy.close());
}

/** Times one client and many, each of which sends its next write when the last is answered. */
async function compare(name: string, write: Write): Promise<{ measure: Measure; sent: number }> {
  let sent = 0;
  const from = (clients: number) => async () => {
    const [sentBefore, startedAt] = [sent, performance.now()];
    const keepWriting = async () => {
      while (performance.now() < startedAt + MS_PER_RUN) await write(++sent);
    };
    await Promise.all(Array.from({ length: clients }, keepWriting));
    return { rate: (1000 * (sent - sentBefore)) / (performance.now() - startedAt) };
  };
  const { one, many } = await sideBySide({ one: from(1), many: from(CLIENTS) });
  const title = `${name} from ${CLIENTS} clients with the database ${ROUND_TRIP_MS} ms away, against one client`;
  return { sent, measure: { name: title, unit: '/s', ours: many.rate, against: one.rate, must: 6, aim: 12 } };
}

async function checkStored(url: string, what: string, sql: string, expected: number[]): Promise<void> {
  check(what, Object.values((await runSql<object>(url, sql))[0]!), expected);
}

async function reports(service: RunningService, url: string): Promise<Measure> {
  await service.post('addresses/bulk', {
    addresses: Array.from({ length: PAID_ADDRESSES }, (_, index) => ({
      chainId: 'pushed',
      address: `wallet-${index}`,
      externalRef: `customer-${index}`,
    })),
  });
  const { measure, sent } = await compare('Pushed reports', (number) =>
    service.post('observed-events', {
      chainId: 'pushed',
      txHash: `tx-${number}`,
      eventIndex: 0,
      address: `wallet-${number % PAID_ADDRESSES}`,
      asset: 'T',
      amount: String(number),
      blockHeight: number,
      confirmations: 3,
      direction: 'INBOUND',
      status: 'CONFIRMED',
    }),
  );
  await checkStored(
    url,
    'count and sum of the announced transfers',
    `SELECT count(*), sum(amount)::bigint / 1000000 AS sum FROM transfers JOIN events ON transfer_id = transfers.id
     WHERE type = 'transfer.confirmed' AND address = 'wallet-' || block_height % ${PAID_ADDRESSES}`,
    [sent, (sent * (sent + 1)) / 2],
  );
  return measure;
}

async function registrations(service: RunningService, url: string): Promise<Measure> {
  const { id } = await service.post('accounts');
  const { measure, sent } = await compare('Single registrations', (number) =>
    service.post(`accounts/${id}/addresses`, {
      chainId: 'bench',
      address: addressAt('single', number),
      label: String(number),
    }),
  );
  await checkStored(
    url,
    'count and sum of the labels of the audited addresses',
    `SELECT count(*), sum(label::bigint) FROM addresses JOIN audit_log ON target_id = addresses.id::text
     WHERE action = 'address.register' AND after ->> 'label' = label`,
    [sent, (sent * (sent + 1)) / 2],
  );
  return measure;
}

export async function writes(lab: Lab): Promise<Measure[]> {
  const workload = await Workload.start();
  const chains = { ...workload.chains(), pushed: PUSH_CHAIN };
  const measuring = lab.onDatabase((url) =>
    fromAfar(url, (distantUrl) =>
      lab.withService(distantUrl, chains, async (service) => {
        await until(async () => (await service.get('chains/bench')).status === 'UP');
        return [await reports(service, url), await registrations(service, url)];
      }),
    ),
  );
  return measuring.finally(() => workload.anvil.stop());
}
