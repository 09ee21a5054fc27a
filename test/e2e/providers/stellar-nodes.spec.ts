import { PrunedError } from '../../../src/providers';
import { openAdapter } from '../../support/adapter-setup';
import { started } from '../../support/cleanup';
import { FakeStellar, stellarAccount, USDC, XLM } from '../../support/fake-stellar';
import { RpcError } from '../../support/rpc-server';
import { followStellar } from '../../support/stellar-setup';

const WALLET = stellarAccount();
const startNode = () => started(new FakeStellar().listen());
const received = ({ entries }: { entries: { address: string; amount: bigint }[] }) =>
  entries.filter(({ address }) => address === WALLET).map(({ amount }) => Number(amount));

describe('old Stellar ledgers', () => {
  it('count as pruned only when every endpoint says so, also one that has failed its probe', async () => {
    const [short, archive] = await Promise.all([startNode(), startNode()]);
    short.oldestLedger = 900;
    archive.oldestLedger = 400;
    archive.submit([{ parties: [stellarAccount(), WALLET], amount: 1 }], { ledger: 500 });
    archive.onRequest = () => ({ status: 503 });
    const { adapter, call, read } = openAdapter(short.chain({ rpc: [short.url, archive.url] }));
    await adapter.probe(call);
    await expect(read(500, 600)).rejects.not.toBeInstanceOf(PrunedError);
    await expect(read(500, 600)).rejects.toThrow(/no ledgers before 900.*HTTP 503/);

    archive.onRequest = () => undefined;
    expect(received(await read(500, 600))).toEqual([1]);
    await expect(read(300, 600)).rejects.toMatchObject({ oldestHeight: 400 });
  });

  it.each(['says', 'does not say'])(
    'are not taken for empty from a node that skips them, and %s what it keeps',
    async (says) => {
      const node = Object.assign(await startNode(), { oldestLedger: 900 });
      node.onCall = async ({ method, params }, honest) => {
        if (method !== 'getEvents') return honest();
        const page = await honest({ ...params, startLedger: Math.max(params.startLedger, 900) });
        return says === 'says' ? page : { ...page, oldestLedger: undefined };
      };
      await expect(openAdapter(node.chain()).read(500, 1000)).rejects.toMatchObject({ oldestHeight: 900 });
    },
  );

  it('are a gap where the node has their transactions and no classic events', async () => {
    const node = Object.assign(await startNode(), { classicEventsFrom: 800 });
    for (const ledger of [600, 800])
      node.submit([{ parties: [stellarAccount(), WALLET], amount: ledger }], { ledger });
    const page = await openAdapter(node.chain()).read(500, 1000);
    const gap = { fromBlock: 600, toBlock: 799, reason: expect.stringContaining('EMIT_CLASSIC_EVENTS') };
    expect(page.gaps).toMatchObject([gap, gap]);
    expect(received(page)).toEqual([800]);
  });
});

describe('a Stellar node that gives up on a request', () => {
  it('over more than 2,000 ledgers is asked for fewer, also when its pages are full', async () => {
    const { stellar, service, wallet, caughtUp } = await followStellar();
    Object.assign(stellar, { maxScannedLedgers: 2000, maxLimit: 2 });
    for (const ledger of [1500, 1501, 1502, 9000])
      stellar.submit([{ parties: [stellarAccount(), wallet], amount: 1 }], { ledger });
    stellar.latestLedger = 12_000;
    expect(await caughtUp()).toMatchObject({ gaps: [] });
    expect(await service.transfers()).toHaveLength(4);
  });

  async function startFailingAt(ledger: number | 'all'): Promise<FakeStellar> {
    const node = await startNode();
    node.submit([
      { parties: [stellarAccount(), WALLET], amount: 1 },
      { parties: [stellarAccount(), WALLET], amount: 2, contract: XLM },
    ]);
    node.latestLedger = 1010;
    node.onCall = ({ method, params }, honest) =>
      method === 'getEvents' &&
      params.filters[0].contractIds.includes(USDC) &&
      (ledger === 'all' || (params.startLedger <= ledger && ledger < params.endLedger))
        ? Promise.reject(new RpcError(-32003, 'request failed to process due to internal issue'))
        : honest();
    return node;
  }

  it("for one asset's events in one ledger leaves a gap of just that", async () => {
    const page = await openAdapter((await startFailingAt(1001)).chain()).read(1001, 1010);
    expect(page).toMatchObject({ to: 1001, gaps: [{ assetId: 1, fromBlock: 1001, toBlock: 1001 }] });
    expect(received(page)).toEqual([2]);
  });

  it('leaves no gap if another endpoint serves the ledger', async () => {
    const [first, second] = await Promise.all([startFailingAt(1001), startFailingAt(5)]);
    const page = await openAdapter(first.chain({ rpc: [first.url, second.url] })).read(1001, 1010);
    expect(page.gaps).toEqual([]);
    expect(received(page).sort()).toEqual([1, 2]);
  });

  it('for every ledger is down, and leaves no gap', async () => {
    const { read } = openAdapter((await startFailingAt('all')).chain());
    await expect(read(1001, 1010)).rejects.toMatchObject({ kind: 'retryable' });
  });
});

it('a malformed answer about one Stellar transaction holds up no other', async () => {
  const node = await startNode();
  const hashes = [node.pay(WALLET, 1), node.pay(WALLET, 2)];
  node.onCall = ({ params }, honest) => (params?.hash === hashes[0] ? { status: 'ODD' } : honest());
  const { adapter, call } = openAdapter(node.chain());
  const queries = hashes.map((txHash) => ({ txHash, sender: null, block: null }));
  expect((await adapter.transactions.lookUp(queries, call)).results).toMatchObject([
    { kind: 'inconclusive' },
    { kind: 'mined' },
  ]);
});

describe('a Stellar node that leaves something out', () => {
  it('is not taken to have no events if it sends null for a full page', async () => {
    const node = Object.assign(await startNode(), { maxLimit: 2 });
    for (const amount of [1, 2, 3]) node.pay(WALLET, amount);
    node.onCall = async ({ method, params }, honest) =>
      method === 'getEvents' && params.filters[0].contractIds.includes(USDC)
        ? { ...(await honest()), events: null }
        : honest();
    await expect(openAdapter(node.chain()).read(1000, 1003)).rejects.toMatchObject({ kind: 'bad_data' });
  });

  it.each([undefined, null, [], [null]])(
    'is not taken to say that a transaction paid nobody, if its events are %j',
    async (contractEventsXdr) => {
      const node = await startNode();
      const inclusion = { txHash: node.pay(WALLET, 1), blockHeight: 1001, blockHash: null, replaces: null };
      node.onCall = async ({ method }, honest) => {
        const answer = await honest();
        if (method === 'getTransaction') Object.assign(answer.events, { contractEventsXdr });
        return answer;
      };
      const { adapter, call } = openAdapter(node.chain());
      expect(await adapter.transactions.examine(1, [inclusion], [], call)).toMatchObject([
        { kind: 'executed', full: null },
      ]);
    },
  );

  it('has a gap where it shows no fee for long, if it cannot be asked for transactions', async () => {
    const node = Object.assign(await startNode(), { classicEventsFrom: 800 });
    for (const ledger of [600, 800])
      node.submit([{ parties: [stellarAccount(), WALLET], amount: ledger }], { ledger });
    node.onCall = ({ method }, honest) =>
      method === 'getTransactions' ? Promise.reject(new RpcError(-32601, 'method not found')) : honest();
    const { read } = openAdapter(node.chain());
    const gap = { fromBlock: 500, toBlock: 799 };
    expect((await read(500, 1000)).gaps).toMatchObject([gap, gap]);
    expect((await read(990, 1000)).gaps).toEqual([]);
  });
});

it('a Stellar node that names too new an oldest ledger is read wherever it shows events', async () => {
  const node = await startNode();
  for (const ledger of [500, 950])
    node.submit([{ parties: [stellarAccount(), WALLET], amount: ledger }], { ledger });
  node.onCall = async (_call, honest) => ({ ...(await honest()), oldestLedger: 900 });
  const { read } = openAdapter(node.chain());
  await expect(read(400, 1000)).rejects.toMatchObject({ oldestHeight: 500 });
  expect(received(await read(500, 1000))).toEqual([500, 950]);
});

it("a Stellar contract token's decimals are checked, unless that is turned off", async () => {
  const node = await startNode();
  const probe = async (token: object) => {
    const { adapter, call } = openAdapter(node.chain({ assets: { T: { contract: USDC, ...token } } }));
    return (await adapter.probe(call))[0];
  };
  expect(await probe({ decimals: 6 })).toMatchObject({ message: expect.stringContaining('has 7 decimals') });
  expect(await probe({ decimals: 7 })).toBe(1000);
  expect(await probe({ decimals: 6, checkDecimals: false })).toBe(1000);
});

it.each<[string, (node: FakeStellar) => unknown]>([
  [
    'does not offer the method',
    (node) =>
      (node.onCall = ({ method }, honest) =>
        method === 'simulateTransaction' ? Promise.reject(new RpcError(-32601, 'not found')) : honest()),
  ],
  [
    'forbids the method',
    (node) =>
      (node.onRequest = ({ body }) => (body.includes('simulateTransaction') ? { status: 403 } : undefined)),
  ],
  [
    'has no such contract yet',
    (node) =>
      (node.onCall = ({ method }, honest) =>
        method === 'simulateTransaction'
          ? { error: 'HostError: Error(Storage, MissingValue)', latestLedger: 1000 }
          : honest()),
  ],
])('a Stellar token is read with a warning about its decimals if the provider %s', async (_name, bend) => {
  const node = await startNode();
  node.pay(WALLET, 1);
  bend(node);
  const { adapter, call, read, assets } = openAdapter(
    node.chain({ assets: { T: { contract: USDC, decimals: 7 } } }),
  );
  expect(received(await read(1000, 1001))).toEqual([1]);
  expect(await adapter.assetWarnings!(assets, call)).toEqual([
    expect.stringContaining('T could not be checked'),
  ]);
});
