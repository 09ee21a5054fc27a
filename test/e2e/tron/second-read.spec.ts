import { ForkError } from '../../../src/providers/provider-error';
import { connect } from '../../contract/families';
import { CALL, readEntries } from '../../contract/reading';
import { started } from '../../support/cleanup';
import { tronAddress, TronChain } from '../../support/tron/tron-chain';
import { TronNode } from '../../support/tron/tron-node';

const [W, X] = [tronAddress('customer'), tronAddress('stranger')];

describe("a Tron block's second read", () => {
  it('does not fall back on the kept first read when the other endpoint has met a reorg', async () => {
    const chain = new TronChain();
    chain.mine(chain.usdt(X, W, 7n));
    chain.mineEmpty(chain.solidDepth);
    const nodes = await Promise.all([0, 1].map(() => started(new TronNode(chain).listen())));
    nodes[0]!.view = () => chain.blocks.map((block) => ({ ...block, transactions: [] }));
    const connection = connect(nodes[0]!.chain({ traces: false, rpc: nodes.map(({ url }) => url) }));
    const decoded = {} as any;
    const read = ({ height, id }: { height: number; id: string }) =>
      readEntries(connection, {
        from: 1,
        to: 1,
        anchor: { height, hash: id },
        purpose: { kind: 'confirming', decoded, firstReadBy: 1 },
      });

    const head = chain.blocks.at(-1)!;
    const atHead = { from: 1, to: head.height, purpose: { kind: 'head', decoded } as const };
    expect(await readEntries(connection, atHead)).toEqual([]);
    await connection.adapter.forks!.finalHeights({ head: head.height, headHash: head.id }, CALL);
    chain.rewind(1);
    const newHead = chain.mine();

    await expect(read(head)).rejects.toThrow(ForkError);
    expect(await read(newHead)).toContainEqual(expect.objectContaining({ address: W, amount: 7n }));
  });
});
