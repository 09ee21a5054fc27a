import { openAdapter } from '../../support/adapter-setup';
import { started } from '../../support/cleanup';
import { blocksIn } from '../../support/log-filter';
import { ModelChain } from '../../support/model-chain';
import { modelChainConfig, ModelNode } from '../../support/model-node';
import { RpcError } from '../../support/rpc-server';

const WALLET = `0x${'12'.repeat(20)}`;

describe('a gateway in front of a node', () => {
  it('may refuse a method with HTTP 403, and another method is used', async () => {
    const chain = new ModelChain(5);
    const node = await started(new ModelNode(chain).listen());
    node.onCall = ({ method }, honest) =>
      method === 'eth_getBlockReceipts'
        ? Promise.reject(new RpcError(-32601, 'rpc method is not whitelisted', 403))
        : honest();
    // A list of this length looks cut off, so the block is read from its receipts.
    chain.mine(chain.payment(WALLET, 1), chain.payment(WALLET, 2));
    const { read } = openAdapter(modelChainConfig([node], { maxLogs: 2 }), [WALLET]);
    expect((await read(6, 6)).entries.filter(({ address }) => address === WALLET)).toHaveLength(2);
    expect(node.callsTo('eth_getBlockReceipts')).not.toEqual([]);
  });

  it("may refuse a wide range with a code that is another provider's throttle, and the range narrows", async () => {
    const node = await started(new ModelNode(new ModelChain(400)).listen());
    node.onCall = ({ method, params: [filter] }, honest) =>
      method === 'eth_getLogs' && blocksIn(filter) > 50
        ? Promise.reject(new RpcError(-32012, 'getLogs request exceeded max allowed range'))
        : honest();
    const page = await openAdapter(modelChainConfig([node])).read(1, 400);
    expect(page.to).toBeLessThanOrEqual(50);
  });
});
