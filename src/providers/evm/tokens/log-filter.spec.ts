import fc from 'fast-check';
import { type Asset, asFingerprint } from '../../../domain';
import { toLogs, TRANSFER_TOPIC } from '../node/log';
import { FIRST_INDEX, numberedTokenEntries } from '../numbering';
import { LogFilter } from './log-filter';
import { tokenPayments } from './token-payments';

const word = (number: number) => `0x${number.toString(16).padStart(64, '0')}`;
const OURS = 7;
const CONTRACT = word(1).slice(0, 42);
const openFilter = () => new LogFilter((address) => asFingerprint(address) === asFingerprint(word(OURS)));
const parse = (text: string, filter = openFilter()): any => filter.parse(Buffer.from(text));
const entriesOfOurs = (logs: unknown[]) =>
  numberedTokenEntries(tokenPayments(toLogs(logs)!, [{ contract: CONTRACT } as Asset])).filter(
    ({ address }) => BigInt(address) === BigInt(OURS),
  );

const FIELDS = [
  'address',
  'topics',
  'data',
  'blockHash',
  'blockNumber',
  'transactionHash',
  'transactionIndex',
  'logIndex',
];
const party = fc.integer({ min: 1, max: 20 });

/** Lists of logs as nodes write them: with the fields in any order, and now and then one of an odd shape or out of its turn. */
const lists = fc
  .tuple(
    fc.shuffledSubarray(FIELDS, { minLength: FIELDS.length }),
    fc.array(
      fc.record({
        from: party,
        to: party,
        step: fc.nat(9),
        index: fc.constantFrom('0x0', '0xa', '0x0A', '0x1a', '0xffffffffffffffff'),
        topics: fc.constantFrom(3, 3, 3, 3, 3, 1, 4),
      }),
      { maxLength: 60, size: 'max' },
    ),
  )
  .map(([order, logs]) => {
    let [block, transaction] = [1, 1];
    return logs.map(({ from, to, step, index, topics }) => {
      if (step === 9) block++;
      if (step > 3) transaction++;
      const own = step === 0 ? Math.max(1, transaction - 2) : transaction;
      const log: Record<string, unknown> = {
        address: CONTRACT,
        topics: [TRANSFER_TOPIC, word(from), word(to), word(1)].slice(0, topics),
        data: word(5),
        blockHash: word(block),
        blockNumber: `0x${block.toString(16)}`,
        transactionHash: word(own),
        transactionIndex: `0x${own.toString(16)}`,
        logIndex: index,
      };
      return Object.fromEntries(order.map((field) => [field, log[field]])) as Record<string, any>;
    });
  });

describe("filtering out unregistered addresses' logs", () => {
  it('changes none of our entries, keeps odd transactions whole and a log of each block, and counts the rest', () => {
    let dropped = 0;
    fc.assert(
      fc.property(lists, fc.constantFrom(0, 0, 0, 1), (result, indent) => {
        const filter = openFilter();
        const kept = parse(JSON.stringify({ id: 1, result }, null, indent), filter).result;
        expect(entriesOfOurs(kept)).toEqual(entriesOfOurs(result));
        const odd = result.filter(({ topics }) => topics.length !== 3);
        const transactions = new Set(odd.map((log) => log.transactionHash));
        expect(kept).toEqual(
          expect.arrayContaining(result.filter((log) => transactions.has(log.transactionHash))),
        );
        expect(result).toEqual(expect.arrayContaining(kept));
        expect(new Set(kept.map((log: any) => log.blockHash))).toEqual(
          new Set(result.map((log) => log.blockHash)),
        );
        expect(Number(kept.length) + filter.dropped).toBe(result.length);
        dropped += filter.dropped;
      }),
      { seed: 1, numRuns: 300 },
    );
    expect(dropped).toBeGreaterThan(1000);
  });

  it("keeps a deposit's number where an unregistered address's log has the same index, and another transaction lies between", () => {
    const result = [1, 2, 3, 2].map((transaction, place) => ({
      address: CONTRACT,
      topics: [TRANSFER_TOPIC, word(1), word(place === 3 ? OURS : 2)],
      data: word(5),
      blockHash: word(1),
      blockNumber: '0x1',
      transactionHash: word(transaction),
      transactionIndex: `0x${transaction}`,
      logIndex: '0x0',
    }));

    for (const logs of [result, parse(JSON.stringify({ result })).result])
      expect(entriesOfOurs(logs)).toMatchObject([{ eventIndex: FIRST_INDEX.sharedLogIndex }]);
  });

  it('cuts them out of a batch of receipts too, and leaves other events', () => {
    const receiptOf = (transaction: number, places: number[]) => {
      const shared = { blockHash: word(1), transactionHash: word(transaction) };
      const topicsAt = (place: number) => [
        place === 4 ? word(9) : TRANSFER_TOPIC,
        word(1),
        word(place === 2 ? OURS : 2),
      ];
      const logs = places.map((place) => ({ topics: topicsAt(place), ...shared, logIndex: `0x${place}` }));
      return { result: { ...shared, logs, status: '0x1' } };
    };

    const batch = [1, 2].map((transaction) => receiptOf(transaction, [0, 1, 2, 3, 4]));
    expect(parse(JSON.stringify(batch))).toEqual(
      [1, 2].map((transaction) => receiptOf(transaction, [0, 2, 4])),
    );
  });

  it('leaves whole a log that holds an object or a brace, and an answer that was cut short unreadable', () => {
    const log = {
      topics: [TRANSFER_TOPIC, word(1), word(2)],
      blockHash: word(1),
      transactionHash: word(1),
      logIndex: '0x0',
    };
    for (const odd of [
      { ...log, note: 'a}b' },
      { ...log, extra: { a: 1 } },
      { extra: { a: 1 }, ...log },
      { extra: [{}, { a: 1 }], ...log },
    ]) {
      const result = [1, 2, 3, 4].map((nth) => ({ ...odd, transactionHash: word(nth) }));
      expect(parse(JSON.stringify({ result }))).toEqual({ result });
    }
    const whole = JSON.stringify({
      result: [1, 2, 3, 4].map((nth) => ({ ...log, transactionHash: word(nth) })),
    });
    expect(() => parse(whole.slice(0, -30))).toThrow();
  });
});
