import { toHex } from 'viem';
import { openAdapter } from '../../support/adapter-setup';
import { started } from '../../support/cleanup';
import { RpcError } from '../../support/rpc-server';
import {
  blockHashAt,
  type Script,
  SCRIPTED_HEIGHT,
  ScriptedNode,
  txHashAt,
} from '../../support/scripted-node';

const [WALLET, ROUTER] = [`0x${'a'.repeat(40)}`, `0x${'b'.repeat(40)}`];
const NETWORK = 777;
const BEFORE = 1_000_000;
const PAID = 500;
/** What the scripted node's receipts charge. */
const FEE = 30_000;

/** The wallet calls a router, whose trace pays it. */
const CALL: Script = {
  transaction: { from: WALLET, to: ROUTER, gas: toHex(10 * FEE), gasPrice: '0x1' },
  trace: {
    type: 'CALL',
    from: WALLET,
    to: ROUTER,
    calls: [{ type: 'CALL', from: ROUTER, to: WALLET, value: toHex(PAID) }],
  },
};

interface Setup {
  change: number;
  blockHash?: string;
  takesHashes?: boolean;
}

async function answerOf({ change, blockHash, takesHashes = true }: Setup) {
  const node = await started(new ScriptedNode(NETWORK, [CALL]).listen());
  node.onCall = ({ method, params: [, block] }, honest) => {
    if (method !== 'eth_getBalance') return honest();
    if (!takesHashes && block.blockHash) throw new RpcError(-32602, 'invalid argument 1');
    const isAfter = block.blockHash === blockHashAt(SCRIPTED_HEIGHT) || block === toHex(SCRIPTED_HEIGHT);
    return toHex(BEFORE + (isAfter ? change : 0));
  };
  const assets = { COIN: { native: true, decimals: 18 } };
  const opened = openAdapter({ provider: 'evm', rpc: [node.url], network: NETWORK, finality: 1, assets });
  const question = {
    address: WALLET,
    blockHeight: SCRIPTED_HEIGHT,
    blockHash: blockHash ?? blockHashAt(SCRIPTED_HEIGHT),
    inflows: [{ txHash: txHashAt(0), amount: BigInt(PAID) }],
  };
  const request = { coin: opened.assets[0]!, questions: [question], decoded: undefined, isNew: false };
  return opened.adapter.balanceChecker!.ask(1, request, opened.call);
}

const exactly = (amount: number) => [{ atLeast: BigInt(amount), atMost: BigInt(amount), direct: [] }];

describe("an endpoint's answer about the coin that arrived in a block", () => {
  it('allows for the fee on the receipt, and for no more', async () => {
    expect(await answerOf({ change: PAID - FEE })).toEqual(exactly(PAID));
    expect(await answerOf({ change: -FEE })).toEqual(exactly(0));
  });

  it('is read by height from a node that takes no hash', async () => {
    expect(await answerOf({ change: PAID - FEE, takesHashes: false })).toEqual(exactly(PAID));
  });

  it('is not taken from another fork', async () => {
    expect(await answerOf({ change: PAID, blockHash: blockHashAt(99) })).toBeNull();
  });
});
