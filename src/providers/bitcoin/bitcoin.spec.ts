import { bech32, bech32m } from '@scure/base';
import fc from 'fast-check';
import type { Asset } from '../../domain';
import type { BitcoinChain } from './bitcoin-settings';
import { type Coin, sumOf } from './blocks/block';
import { movementsOf } from './blocks/entries';
import { NETWORKS } from './networks';
import { parseKeepingAmounts, toSatoshis } from './node/amounts';
import { withCookieLogin } from './node/cookie-login';
import { addressOfScript } from './spelling/addresses';
import { bitcoinSpelling } from './spelling/bitcoin-spelling';

describe('a Bitcoin address', () => {
  const refusalOf = (text: string, network = 'mainnet') => {
    try {
      bitcoinSpelling.destination(text, null, network);
      return null;
    } catch (error: any) {
      return error.fields[0].message;
    }
  };
  const segwit = (codec: typeof bech32, version: number, bytes: number, prefix = 'bc') =>
    codec.encode(prefix, [version, ...codec.toWords(new Uint8Array(bytes).fill(7))]);

  it.each([
    '1FueivsE338W2LgifJ25HhTcVJ7CRT8kte',
    '327z4GyFM8Y8DiYfasGKQWhRK4MvyMSEgE',
    'bc1pfeessrawgf',
    segwit(bech32, 0, 20),
    segwit(bech32, 0, 32),
    segwit(bech32m, 16, 40),
  ])('is taken as %s on mainnet, and named as one of mainnet elsewhere', (address) => {
    expect(bitcoinSpelling.destination(address, null, 'mainnet').address).toBe(address);
    expect(refusalOf(address, 'signet')).toBe(
      'is of another network: it belongs to mainnet, and this chain is signet',
    );
  });

  it.each([
    ['base58 in another case', '1fueivse338w2lgifj25hhtcvj7crt8kte'],
    ['version 0 with the newer checksum', segwit(bech32m, 0, 20)],
    ['version 1 with the older checksum', segwit(bech32, 1, 32)],
    ['version 0 of 21 bytes', segwit(bech32, 0, 21)],
    ['version 17', segwit(bech32m, 17, 32)],
    ['41 bytes', segwit(bech32m, 1, 41)],
    ["another coin's", segwit(bech32, 0, 20, 'ltc')],
  ])('is refused as %s', (_name, text) => {
    expect(refusalOf(text)).toBe('must be a Bitcoin address with a right checksum');
  });

  it.each([
    ['data', '6a0401020304'],
    ['a bare key', `21${'02'.repeat(33)}ac`],
    ['a bare multisig', `5121${'02'.repeat(33)}51ae`],
    ['nothing', ''],
  ])('is not found in a script of %s', (_name, hex) => {
    expect(addressOfScript(hex, NETWORKS.mainnet)).toBeNull();
  });
});

describe('an amount from a Bitcoin node', () => {
  const read = (digits: string) =>
    String(toSatoshis((parseKeepingAmounts(`{"value": ${digits}}`) as any).value));

  it.each([
    ['0.29000000', '29000000'],
    ['0.00000033', '33'],
    ['3.3e-7', '33'],
    ['1.1', '110000000'],
    ['20999999.97690001', '2099999997690001'],
  ])('is exact as %s', (digits, expected) => {
    expect(read(digits)).toBe(expected);
  });

  it('is read from an answer whose bulk is dropped, and whose longest script with an address is not', () => {
    const [longest, longer] = ['ab'.repeat(42), 'ab'.repeat(43)];
    const sent = [
      { asm: '0 "value":1', hex: longest, value: 1.5 },
      { txinwitness: ['ab', ''], desc: 'raw()', hex: longer },
    ];
    expect(parseKeepingAmounts(JSON.stringify(sent))).toEqual([
      { asm: '0 "value":1', hex: longest, value: '1.5' },
      { txinwitness: '', desc: '', hex: '' },
    ]);
  });

  it.each(['0.28999999999999998', '-1', '21000001'])('is refused as %s', (digits) => {
    expect(() => read(digits)).toThrow('malformed amount');
  });
});

describe('a Bitcoin transaction', () => {
  const move = (inputs: Coin[], outputs: Coin[]) =>
    movementsOf(
      {
        txid: 't',
        inputs: inputs.map((coin, vout) => ({ ...coin, txid: 'earlier', vout })),
        outputs,
        fee: sumOf(inputs) - sumOf(outputs),
      },
      { height: 1, hash: 'h', timeMs: 0 },
      { asset: { id: 1 } as Asset },
    );
  const coins = (amounts: Record<string, number>) =>
    Object.entries(amounts).map(([address, amount]) => ({ address, amount: BigInt(amount) }));

  it('counts as change no more than an address put in, and numbers the deposit by its output', () => {
    const { entries, postings } = move(coins({ a: 10, b: 100 }), coins({ c: 5, a: 103 }));
    expect(
      entries.map((each) => `${each.address} ${each.direction} ${each.amount} #${each.eventIndex}`),
    ).toEqual(['b OUTBOUND 98 #1000001', 'c INBOUND 5 #0', 'a INBOUND 93 #1', 'a SELF 10 #2000001']);
    expect(postings.map(({ address, amount }) => `${address} ${amount}`)).toEqual(['b -2']);
  });

  it('changes each balance by its outputs less its inputs, and charges its fee once', () => {
    const list = fc.array(
      fc.record({ address: fc.constantFrom('a', 'b', 'c', null), amount: fc.bigInt(0n, 20n) }),
      {
        minLength: 1,
        maxLength: 5,
      },
    );
    const property = fc.property(list, list, (inputs, outputs) => {
      fc.pre(sumOf(inputs) >= sumOf(outputs));
      const { entries, postings } = move(inputs, outputs);
      const sign = { INBOUND: 1n, OUTBOUND: -1n, SELF: 0n };
      const changes = [
        ...postings,
        ...entries.map((each) => ({ ...each, amount: each.amount * sign[each.direction] })),
      ];
      for (const address of ['a', 'b', 'c']) {
        const at = (all: Coin[]) => Number(sumOf(all.filter((each) => each.address === address)));
        expect(at(changes)).toBe(at(outputs) - at(inputs));
      }
      if (inputs.every(({ address }) => address !== null))
        expect(Number(sumOf(postings))).toBe(Number(sumOf(outputs) - sumOf(inputs)));
      expect(entries.every(({ amount }) => amount > 0n)).toBe(true);
      expect(new Set(entries.map(({ eventIndex }) => eventIndex)).size).toBe(entries.length);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

describe("a Bitcoin node's cookie", () => {
  it('goes to the first endpoint alone', () => {
    const rpc = [
      'http://node:8332',
      'http://node:9332',
      'http://me:secret@node:7332',
      'https://hosted.test/key',
    ];
    const chain = { rpc, cookieFile: '.cookie' } as BitcoinChain;
    const targets = rpc.map((url) => withCookieLogin({ url, headers: {} }, chain));
    expect(targets.map((target) => 'authorization' in target)).toEqual([true, false, false, false]);
  });
});
