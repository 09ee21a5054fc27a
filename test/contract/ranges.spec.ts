import type { Entry } from '../../src/domain';
import { ForkError } from '../../src/providers';
import { connect, FOLLOWED_FAMILIES, useProvider } from './families';
import { CALL, readEntries, readPages } from './reading';

const at = (address: string, entries: Entry[]) => entries.filter((entry) => entry.address === address);

describe.each(FOLLOWED_FAMILIES)('the $name range reader', (tested) => {
  const { family } = tested;
  const provider = useProvider(tested);
  const amounts = tested.subject.netsPayments ? [1, 5] : [1, 2, 3];
  const wholeChain = () => ({ from: 0, to: provider.blocks.head });
  const allPages = () => readPages(connect(provider.chain), wholeChain());
  const allEntries = () => readEntries(connect(provider.chain), wholeChain());

  it("reads an address's history in pages, each transfer once and in order", async () => {
    const { address, chain } = provider;
    const registeredAmong = () => Promise.resolve(new Set([address]));
    const entries = await readEntries(connect(chain), { ...wholeChain(), address, registeredAmong });
    expect(at(address, entries).map(({ amount }) => Number(amount))).toEqual(amounts);
  });

  it('covers a range with pages that adjoin, and hold only their own heights', async () => {
    let next = 0;
    for (const { from, to, blocks, entries } of await allPages()) {
      expect(from).toBe(next);
      const heights = [
        ...blocks.map(({ height }) => height),
        ...entries.map(({ blockHeight }) => blockHeight),
      ];
      expect(heights.filter((height) => height < from || height > to)).toEqual([]);
      next = to + 1;
    }
    expect(next).toBe(provider.blocks.head + 1);
  });

  it('gives whole blocks, numbered alike wherever a range begins and ends', async () => {
    const connection = connect(provider.chain);
    const oneByOne: Entry[] = [];
    for (let height = 0; height <= provider.blocks.head; height++)
      oneByOne.push(
        ...(await readEntries(connection, {
          from: height,
          to: height,
          purpose: { kind: 'inspection', isFinal: false },
        })),
      );
    expect(at(provider.address, oneByOne)).toHaveLength(amounts.length);
    expect(printable(oneByOne)).toEqual(printable(await allEntries()));
  });

  it("gives the same entries of an address whether it is asked for that one's or for all", async () => {
    const all = await allEntries();
    for (const address of [provider.address, provider.blocks.payer]) {
      const own = await readEntries(connect(provider.chain), { ...wholeChain(), address });
      expect(at(address, own)).not.toHaveLength(0);
      expect(printable(at(address, own))).toEqual(printable(at(address, all)));
    }
  });

  it('gives both sides of a payment, each as an entry of its own', async () => {
    const { address, blocks } = provider;
    const sides = (await allEntries()).filter(({ txHash }) => txHash === blocks.payment.txHash);
    const common = { ...blocks.payment, amount: '1', blockTimeMs: expect.any(Number) };
    expect(printable(sides)).toMatchObject([
      { ...common, address: blocks.payer, direction: 'OUTBOUND' },
      { ...common, address, direction: 'INBOUND' },
    ]);
    expect([null, address]).toContain(sides[0]!.counterparty);
    expect([null, blocks.payer]).toContain(sides[1]!.counterparty);
  });

  it('gives only amounts above zero, with addresses and hashes spelt as they are stored', async () => {
    const entries = await allEntries();
    expect(entries).not.toHaveLength(0);
    for (const { amount, address, txHash } of entries) {
      expect(Number(amount)).toBeGreaterThan(0);
      expect(family.parseDestination(address, null).address).toBe(address);
      expect(family.parseTxHash(txHash)).toBe(txHash);
    }
  });

  it("tells apart a transaction's entries for one address and asset by eventIndex", async () => {
    const entries = await allEntries();
    const groups = entries.map(({ txHash, address, asset }) => `${txHash} ${address} ${asset.id}`);
    const keys = entries.map(({ eventIndex }, index) => `${groups[index]} ${eventIndex}`);
    expect(new Set(groups).size < entries.length).toBe(!tested.subject.netsPayments);
    expect(new Set(keys).size).toBe(entries.length);
  });

  if (family.traits.canFork) {
    const headBlock = async () => {
      const { head, headHash } = await connect(provider.chain).adapter.ranges.tip(null, CALL);
      return { height: head, hash: headHash! };
    };

    it('gives the hashes that it finds at the same heights, for each entry and the end of each page', async () => {
      const [connection, anchor] = [connect(provider.chain), await headBlock()];
      for (const { to, toHash, blocks, entries } of await readPages(connection, {
        ...wholeChain(),
        anchor,
      })) {
        expect(blocks).toContainEqual({ height: to, hash: toHash });
        for (const block of [
          ...blocks,
          ...entries.map((entry) => ({ height: entry.blockHeight, hash: entry.blockHash })),
        ])
          expect(await connection.adapter.forks!.blocksAt([block.height], anchor, CALL)).toEqual([block]);
      }
    });

    it('throws ForkError for an anchor that is not on its chain', async () => {
      const connection = connect(provider.chain);
      // A well-formed hash, at a height where it does not belong.
      const anchor = { ...(await headBlock()), height: provider.blocks.payment.blockHeight };
      const above = { from: anchor.height + 1, to: provider.blocks.head, anchor };
      const below = { from: 0, to: anchor.height - 1, anchor };
      for (const range of [above, below, { ...below, address: provider.address }])
        await expect(readPages(connection, range)).rejects.toBeInstanceOf(ForkError);
      await expect(connection.adapter.forks!.blocksAt([0], anchor, CALL)).rejects.toBeInstanceOf(ForkError);
    });
  } else {
    it('gives no hashes, since none would ever be compared', async () => {
      const hashes = (await allPages()).flatMap(({ toHash, entries }) => [
        toHash,
        ...entries.map(({ blockHash }) => blockHash),
      ]);
      expect(new Set(hashes)).toEqual(new Set([null]));
    });
  }
});

/** Jest's workers cannot report a failure that holds a bigint. */
function printable(entries: Entry[]): object[] {
  return entries.map((entry) => ({ ...entry, amount: String(entry.amount) }));
}
