import { once } from 'node:events';
import { type AddressInfo, connect, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { until } from '../devkit/wait';
import type { Lab } from './lab';
import { LiveChain } from './live-chain';
import { addressAt } from './provider/busy-chain';
import type { Measure } from './report';

const CHAINS = 12;
const ADDRESSES_ON_EACH = 5;
const WARM_UP_MS = 6000;
/** An idle chain's final blocks are read once in this time. */
const COUNTED_MS = 60_000;

/** Relays connections to a database, and notes the text of each Query and Parse message that a client sends. */
async function relayTo(databaseUrl: string) {
  const target = new URL(databaseUrl);
  const sent: string[] = [];
  const server = createServer({ noDelay: true }, (client) => {
    const database = connect({ host: target.hostname, port: Number(target.port), noDelay: true });
    client.on('error', () => database.destroy()).pipe(database);
    database.on('error', () => client.destroy()).pipe(client);
    // A connection's first message lacks the byte that gives the type.
    let rest = Buffer.from(' ');
    client.on('data', (data) => {
      rest = Buffer.concat([rest, data]);
      while (rest.length >= 5 && rest.length > rest.readInt32BE(1)) {
        const end = 1 + rest.readInt32BE(1);
        if ('QP'.includes(rest.toString('latin1', 0, 1))) sent.push(rest.toString('utf8', 5, end));
        rest = rest.subarray(end);
      }
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return { url: Object.assign(new URL(databaseUrl), { port }).href, sent, close: () => server.close() };
}

function printCommonest(statements: string[]): void {
  const counts = new Map<string, number>();
  for (const statement of statements) {
    const text = statement.replace(/\/\*.*?\*\/|[\s\0]+/g, ' ').trim();
    const start = text.replace(/^SELECT ".*? FROM/, 'SELECT … FROM').slice(0, 100);
    counts.set(start, (counts.get(start) ?? 0) + 1);
  }
  for (const [start, count] of [...counts].sort((a, b) => b[1] - a[1]).slice(0, 25))
    console.error(`  ${((count * 1000) / COUNTED_MS).toFixed(1).padStart(5)}  ${start}`);
}

/** Counts what the service asks of its database while only strangers are paid. BEGIN, SET and COMMIT count too. */
export async function idle(lab: Lab): Promise<Measure[]> {
  const chains = Array.from(
    { length: CHAINS },
    () => new LiveChain({ blockMs: 2011, finalizedDepth: 450 }, false),
  );
  const configs: Record<string, object> = {};
  for (const [index, live] of chains.entries()) configs[`chain-${index}`] = live.config(await live.node());
  for (const live of chains) void live.keepMining();
  const relay = await relayTo(await lab.database());
  const sent = await lab.withService(relay.url, configs, async (service) => {
    // No event arises, so nothing is ever posted.
    await service.post('webhooks', { url: 'http://127.0.0.1/unused' });
    const account = await service.post('accounts', { externalRef: 'customer' });
    for (const chainId of Object.keys(configs)) {
      await until(async () => (await service.get(`chains/${chainId}`)).status === 'UP', 60_000);
      for (let each = 0; each < ADDRESSES_ON_EACH; each++)
        await service.post(`accounts/${account.id}/addresses`, {
          chainId,
          address: addressAt('watched', each),
        });
    }
    await sleep(WARM_UP_MS);
    const before = relay.sent.length;
    await sleep(COUNTED_MS);
    return relay.sent.slice(before);
  });
  relay.close();
  await Promise.all(chains.map((live) => live.close()));

  const statements = sent.flatMap((text) => text.split(';'));
  printCommonest(statements);
  const perSecond = ({ length }: string[]) => (length * 1000) / COUNTED_MS;
  return [
    {
      name: `Statements a second with ${CHAINS} idle chains of 2 s blocks`,
      unit: '',
      ours: perSecond(statements),
      must: 70,
      aim: 40,
    },
    { name: 'Round trips a second that carry them', unit: '', ours: perSecond(sent) },
  ];
}
