import { Adapters, ProviderError } from '../../src/providers';
import { loadSettings } from '../../src/settings';
import { randomAddress } from '../../tools/devkit/anvil';
import type { Reply } from '../../tools/devkit/http-server';
import { writeChains } from '../../tools/devkit/service-process';
import { cleanUpAfterSuite, onCleanup, started } from '../support/cleanup';
import { testDirectory } from '../support/database';
import { Devnet } from '../support/devnet';
import { FakeAlchemy } from '../support/fake-alchemy';
import { FakeBridge } from '../support/fake-bridge';
import { FakeStellar, stellarAccount } from '../support/fake-stellar';
import { familiesOf } from '../support/families';

/** A provider that holds three payments to `address`, of 1, 2 and 3 base units, and one to somebody else. */
interface Subject {
  server: { onRequest: () => Reply | undefined };
  chain: any;
  address: string;
  blocks: { from: number; to: number };
}

async function evmSubject(alchemy: boolean): Promise<Subject> {
  const net = await Devnet.start();
  const address = randomAddress();
  for (const amount of [1, 2, 3]) await net.pay(address, amount);
  await net.pay(randomAddress(), 9);
  const blocks = { from: 0, to: await net.anvil.height() };
  if (!alchemy) return { server: net.proxy as any, chain: net.chain(), address, blocks };
  const server = Object.assign(await started(new FakeAlchemy(net.anvil.url).listen()), { pageSize: 2 });
  return {
    server: server as any,
    chain: net.chain({ provider: 'alchemy', rpc: [server.rpcUrl] }),
    address,
    blocks,
  };
}

const SUBJECTS: Record<string, () => Promise<Subject>> = {
  evm: () => evmSubject(false),
  alchemy: () => evmSubject(true),
  async stellar() {
    const server = Object.assign(await started(new FakeStellar().listen()), { maxLimit: 2 });
    const address = stellarAccount();
    for (const amount of [1, 2, 3]) server.pay(address, amount);
    server.pay(stellarAccount(), 9);
    return {
      server: server as any,
      chain: server.chain(),
      address,
      blocks: { from: 0, to: server.latestLedger },
    };
  },
  async bridge() {
    const server = Object.assign(await started(new FakeBridge().listen()), { pageSize: 2 });
    for (const amount of [1, 2, 3])
      server.report('wallet', { txHash: `tx-${amount}`, amount: String(amount) });
    server.report('other');
    return { server: server as any, chain: server.chain(), address: 'wallet', blocks: { from: 0, to: 0 } };
  },
};

const SECRET = 'planted-s3cret';

describe.each(Object.keys(SUBJECTS))('the %s adapter', (kind) => {
  let subject: Subject;
  cleanUpAfterSuite();
  beforeAll(async () => {
    subject = await SUBJECTS[kind]!();
  });
  afterEach(() => {
    subject.server.onRequest = () => undefined;
  });

  async function readHistory(signal = new AbortController().signal, timeout = '10s'): Promise<string[]> {
    const chain = {
      ...subject.chain,
      rpc: [`${subject.chain.rpc[0]}?key=${SECRET}`],
      headers: { 'X-Key': SECRET },
    };
    const { config, chains } = loadSettings(
      {
        ASSET_SYNC_CONFIG: writeChains(testDirectory(), { chain }),
        ASSET_SYNC_PROVIDER_TIMEOUT: timeout,
      },
      familiesOf(),
    );
    const providers = new Adapters(config, { inc: () => undefined } as any, chains, familiesOf());
    onCleanup(() => providers.onApplicationShutdown());
    const { ranges, reports } = providers.of('chain');
    const { address, blocks } = subject;
    const assets = chains.get('chain')!.assets.map((asset, id) => ({ ...asset, id }));
    const amounts: string[] = [];

    for (let from = blocks.from; ranges && from <= blocks.to;) {
      const request = {
        from,
        to: blocks.to,
        assets,
        address,
        anchor: null,
        lastRead: true,
        watchedAmong: () => Promise.resolve(new Set([address])),
      };
      const page = await ranges.read(request, { signal });
      amounts.push(
        ...page.entries.filter((entry) => entry.address === address).map(({ amount }) => String(amount)),
      );
      from = page.to + 1;
    }
    for (let cursor: string | null = null, hasMore = true; reports && hasMore;) {
      const page = await reports.fetchPage(
        address,
        'USDC',
        { cursor, blockHeight: null, eventIndex: null },
        { signal },
      );
      amounts.push(...page.reports.map(({ amount }) => amount));
      ({ hasMore, nextCursor: cursor } = page);
    }
    return amounts;
  }

  it("reads an address's history in pages, each transfer once and in order", async () => {
    expect(await readHistory()).toEqual(['1', '2', '3']);
  });

  const body = { error: { code: -32000, message: `no: ${SECRET}` } };
  it.each<[string, Reply, object]>([
    ['500', { status: 500, body }, { kind: 'retryable', message: 'Provider returned HTTP 500.' }],
    ['503', { status: 503, body }, { kind: 'retryable' }],
    ['408', { status: 408, body }, { kind: 'retryable' }],
    ['a dropped connection', 'reset', { kind: 'retryable' }],
    ['silence', 'hang', { kind: 'retryable', message: 'Provider did not answer within 300 ms.' }],
    ['429', { status: 429, body }, { kind: 'throttled', retryAfterMs: undefined }],
    [
      '429 with Retry-After',
      { status: 429, headers: { 'retry-after': '7' } },
      { kind: 'throttled', retryAfterMs: 7000 },
    ],
    [
      '503 with Retry-After',
      { status: 503, headers: { 'retry-after': '7' } },
      { kind: 'throttled', retryAfterMs: 7000 },
    ],
    ['401', { status: 401, body }, { kind: 'misconfigured' }],
    ['403', { status: 403, body }, { kind: 'misconfigured' }],
    ['a redirect', { status: 302, headers: { location: '/elsewhere' } }, { kind: 'misconfigured' }],
    ['a page of HTML', { body: `<html>${SECRET}` }, { kind: 'bad_data' }],
    ['JSON of another shape', { body: { result: { [SECRET]: SECRET } } }, { kind: 'bad_data' }],
  ])('classes %s, and repeats no secret', async (_name, reply, expected) => {
    subject.server.onRequest = () => reply;
    const error = await readHistory(undefined, reply === 'hang' ? '300ms' : undefined).catch(
      (thrown: unknown) => thrown,
    );
    expect(error).toBeInstanceOf(ProviderError);
    expect(error).toMatchObject(expected);
    expect(JSON.stringify(error, Object.getOwnPropertyNames(error))).not.toMatch(/s3cret|127\.0\.0\.1/);
  });

  it('refuses a body beyond its bound', async () => {
    subject.server.onRequest = () => ({ body: ' '.repeat((kind === 'bridge' ? 1 : 64) * 2 ** 20 + 1) });
    await expect(readHistory()).rejects.toThrow(/too large|more than 1 MiB/);
  });

  it('stops when it is aborted, and blames no provider', async () => {
    const controller = new AbortController();
    const reason = new Error('shutting down');
    subject.server.onRequest = () => (controller.abort(reason), 'hang');
    await expect(readHistory(controller.signal)).rejects.toBe(reason);
  });
});
