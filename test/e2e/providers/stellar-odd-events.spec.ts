import { Account, Address, MuxedAccount, StrKey, xdr } from '@stellar/stellar-base';
import { Ledger } from '../../../src/modules/ledger';
import { openAdapter } from '../../support/adapter-setup';
import { started } from '../../support/cleanup';
import { FakeStellar, stellarAccount, USDC } from '../../support/fake-stellar';
import { followStellar } from '../../support/stellar-setup';

const WALLET = stellarAccount();
const GAP = { assetId: 1, fromBlock: 1001, toBlock: 1001, reason: expect.stringContaining('endpoint') };
const base64 = (value: xdr.ScVal) => value.toXDR('base64');

/** Reads a ledger in which `recipient` is paid 1, with that event replaced, and the wallet is paid 2. */
async function readWith(recipient: string, replace: (event: any) => object | object[]) {
  const node = await started(new FakeStellar().listen());
  node.submit([
    { parties: [stellarAccount(), recipient], amount: 1 },
    { parties: [stellarAccount(), WALLET], amount: 2 },
  ]);
  node.onCall = async ({ method }, honest) => {
    const answer = await honest();
    if (method !== 'getEvents' || answer.events.length < 3) return answer;
    const [fee, first, second] = answer.events;
    return { ...answer, events: [fee, replace(first), second].flat() };
  };
  const { entries, gaps = [] } = await openAdapter(node.chain(), [WALLET]).read(1001, 1001);
  const received = entries.filter(({ address }) => address === WALLET);
  return { gaps, received, amounts: received.map(({ amount }) => Number(amount)) };
}

describe.each<[string, (event: any) => object | object[]]>([
  ['an amount of another type', (event) => ({ ...event, value: base64(xdr.ScVal.scvU32(1)) })],
  ['a value that is no XDR', (event) => ({ ...event, value: 'AAAA' })],
  ['no sender', (event) => ({ ...event, topic: event.topic.toSpliced(1, 1) })],
  [
    'the id of another event',
    (event) => [
      event,
      { ...event, topic: event.topic.with(1, base64(new Address(stellarAccount()).toScVal())) },
    ],
  ],
])('a Stellar event with %s', (_name, replace) => {
  it('is a gap if it names a registered address, and the rest of its ledger is read', async () => {
    expect(await readWith(WALLET, replace)).toMatchObject({
      gaps: [{ ...GAP, reason: expect.stringMatching(/transaction [0-9a-f]{64}/) }],
      amounts: [2],
    });
  });

  it('is ignored between strangers', async () => {
    expect(await readWith(stellarAccount(), replace)).toMatchObject({ gaps: [], amounts: [2] });
  });
});

describe('a Stellar event', () => {
  it.each<[string, (event: any) => object]>([
    ['a topic that is no XDR', (event) => ({ ...event, topic: event.topic.with(2, 'AAAA') })],
    ['a malformed hash', (event) => ({ ...event, txHash: 'none' })],
    ['a malformed id', (event) => ({ ...event, id: '7' })],
    ['no time', (event) => ({ ...event, ledgerClosedAt: null })],
  ])('with %s is a gap, and the rest of its ledger is read', async (_name, replace) => {
    expect(await readWith(WALLET, replace)).toMatchObject({ gaps: [GAP], amounts: [2] });
  });

  it('with no contract is a gap for every asset', async () => {
    const { gaps } = await readWith(WALLET, (event) => ({ ...event, contractId: '' }));
    expect(gaps).toMatchObject([{ assetId: 0 }, { assetId: 1 }]);
  });

  it('that is sent twice counts once', async () => {
    expect(await readWith(WALLET, (event) => [event, event])).toMatchObject({ gaps: [], amounts: [1, 2] });
  });

  it('that shares its id with one of another transaction counts too', async () => {
    const read = await readWith(WALLET, (event) => [event, { ...event, txHash: 'a'.repeat(64) }]);
    expect(read).toMatchObject({ gaps: [], amounts: [1, 1, 2] });
  });

  it('that pays an M address pays its account, with its id as the memo', async () => {
    const muxed = new MuxedAccount(new Account(WALLET, '0'), '42').accountId();
    const { received } = await readWith(muxed, (event) => event);
    expect(received).toMatchObject([{ memo: { type: 'id', value: '42' } }, { memo: null }]);
  });
});

it("one address's past has a contract token's payments to its M address, and classic assets are filtered", async () => {
  const node = await started(new FakeStellar().listen());
  const contract = StrKey.encodeContract(Buffer.alloc(32, 1));
  const assets = { USDC: { contract: USDC, decimals: 7 }, T: { contract, decimals: 7 } };
  const muxed = new MuxedAccount(new Account(WALLET, '0'), '42').accountId();
  for (let each = 0; each < 2; each++) {
    // It claims to be USDC, as any contract can.
    node.submit([
      { parties: [stellarAccount(), muxed], amount: 1, contract },
      { parties: [stellarAccount(), stellarAccount()], amount: 2 },
    ]);
  }
  const { read } = openAdapter(node.chain({ assets }), [WALLET]);
  const pages = [await read(1001, 1001, WALLET), await read(1002, 1002, WALLET)];
  for (const { entries } of pages)
    expect(entries.filter(({ address }) => address === WALLET)).toMatchObject([{ memo: { value: '42' } }]);
  expect(pages[1]!.entries.filter(({ asset }) => asset.symbol === 'USDC')).toEqual([]);
});

it('an undecodable event is a gap if its address is registered before its page is stored', async () => {
  const { stellar, service, caughtUp } = await followStellar();
  const late = stellarAccount();
  stellar.onCall = async ({ method }, honest) => {
    const answer = await honest();
    if (method !== 'getEvents') return answer;
    const spoil = (event: any) => (event.topic.length > 2 ? { ...event, value: 'AAAA' } : event);
    return { ...answer, events: answer.events.map(spoil) };
  };
  const ledger = service.app.get(Ledger);
  const registeredAmong = ledger.registeredAmong.bind(ledger);
  jest.spyOn(ledger, 'registeredAmong').mockImplementationOnce(async (chainId, addresses) => {
    const watched = await registeredAmong(chainId, addresses);
    await service.watch('stellar', late);
    return watched;
  });
  stellar.pay(late, 1);
  await caughtUp();
  expect((await service.get('chains/stellar')).gaps).toMatchObject([{ fromBlock: stellar.latestLedger }]);
});
