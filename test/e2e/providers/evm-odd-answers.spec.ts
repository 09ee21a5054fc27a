import { toHex } from 'viem/utils';
import { openAdapter } from '../../support/adapter-setup';
import { started } from '../../support/cleanup';
import { MODEL_TOKEN, ModelChain } from '../../support/model-chain';
import { modelChainConfig, ModelNode } from '../../support/model-node';
import { followModel } from '../../support/model-setup';
import { RpcError } from '../../support/rpc-server';

const WALLET = `0x${'12'.repeat(20)}`;
const DEAD_BLOCK = `0x${'ab'.repeat(32)}`;

const removedTwin = (log: any) => ({
  ...log,
  removed: true,
  blockHash: DEAD_BLOCK,
  data: toHex(999, { size: 32 }),
});
const withRemovedTwins = (logs: any[]) => [...logs.map(removedTwin), ...logs];

let node: ModelNode;

/** Reads a chain whose block 6 pays the wallet 5. */
async function read(more: object = {}, address?: string) {
  const { entries, gaps = [] } = await openAdapter(modelChainConfig([node], more), [WALLET]).read(
    6,
    6,
    address,
  );
  return {
    paid: entries.filter((entry) => entry.address === WALLET).map(({ amount }) => Number(amount)),
    gaps: gaps.map(({ fromBlock }) => fromBlock),
  };
}

/** The node gives no list of logs, so they are read from receipts, each changed by `bend`. */
function bendReceipts(bend: (receipt: any) => object): void {
  node.onCall = async ({ method }, honest) => {
    if (method === 'eth_getLogs') return null;
    if (method === 'eth_getTransactionReceipt') return bend(await honest());
    return method === 'eth_getBlockReceipts' ? (await honest()).map(bend) : honest();
  };
}

beforeEach(async () => {
  const chain = new ModelChain(5);
  chain.mine(chain.payment(WALLET, 5));
  chain.mineEmpty(3);
  node = await started(new ModelNode(chain).listen());
});

describe('a log that is marked as removed', () => {
  it('is ignored beside a true deposit, however often it is listed', async () => {
    const { chain, node, service, wallet, caughtUp } = await followModel();
    node.onCall = async ({ method }, honest) =>
      method === 'eth_getLogs' ? withRemovedTwins(await honest()) : honest();
    chain.mine(chain.payment(wallet, 1));
    chain.mineEmpty(3);
    expect(await caughtUp()).toMatchObject({ gaps: [] });
    expect(await service.transfers()).toMatchObject([{ rawAmount: '1', status: 'CONFIRMED' }]);
  });

  it.each<[string, (logs: any[]) => any[], number[]]>([
    ['is alone in its list', (logs) => logs.map(removedTwin), []],
    ['names no block', (logs) => [{ ...removedTwin(logs[0]), blockHash: null }, ...logs], [5]],
    ['names a block that is on the chain', (logs) => logs.map((log) => ({ ...log, removed: true })), [5]],
  ])('stops nothing if it %s', async (_name, bend, paid) => {
    node.onCall = async ({ method }, honest) => (method === 'eth_getLogs' ? bend(await honest()) : honest());
    expect(await read()).toEqual({ paid, gaps: [] });
  });

  it('counts towards the length at which a list is cut off, though it is malformed', async () => {
    node.onCall = async ({ method }, honest) =>
      method === 'eth_getLogs' ? Array(100).fill({ removed: true }) : honest();
    expect(await read()).toEqual({ paid: [5], gaps: [] });
  });

  it('is ignored in a receipt', async () => {
    bendReceipts((receipt) => ({ ...receipt, logs: withRemovedTwins(receipt.logs) }));
    expect(await read()).toEqual({ paid: [5], gaps: [] });
  });
});

it("a replaced block's log that has no mark is ignored beside the logs of the true block", async () => {
  node.onCall = async ({ method }, honest) =>
    method === 'eth_getLogs'
      ? withRemovedTwins(await honest()).map((log) => ({ ...log, removed: false }))
      : honest();
  expect(await read()).toEqual({ paid: [5], gaps: [] });
});

describe('a receipt', () => {
  it.each<[string, (receipt: any) => object]>([
    ['has null for logs that its bloom shows', (each) => ({ ...each, logs: null, logsBloom: '0x0040' })],
    ['has a type and no status', (each) => ({ ...each, type: '0x2', status: undefined })],
    ['is malformed', (each) => ({ ...each, status: true })],
    ['calls its own log removed', (each) => ({ ...each, logs: [{ ...each.logs[0], removed: true }] })],
  ])('that %s makes its block a gap', async (_name, bend) => {
    bendReceipts(bend);
    expect(await read()).toEqual({ paid: [], gaps: [6] });
  });

  it('that is malformed makes a gap at a node that gives receipts only one by one too', async () => {
    node.onCall = async ({ method }, honest) => {
      if (method === 'eth_getLogs' || method === 'eth_getBlockReceipts') return null;
      return method === 'eth_getTransactionReceipt' ? { ...(await honest()), status: true } : honest();
    };
    expect(await read()).toEqual({ paid: [], gaps: [6] });
  });

  it('may have null for no logs', async () => {
    bendReceipts((each) => ({ ...each, logs: null, logsBloom: '0x0000' }));
    expect(await read()).toEqual({ paid: [], gaps: [] });
  });
});

it.each<[string, () => unknown]>([
  ['is not offered', () => Promise.reject(new RpcError(-32600, 'not enabled for this network', 400))],
  ['has a malformed row', () => ({ transfers: [{ blockNum: '0x6', hash: null }] })],
])("an address's history is read from logs if Alchemy's index %s", async (_name, answer) => {
  node.onCall = ({ method }, honest) => (method === 'alchemy_getAssetTransfers' ? answer() : honest());
  expect(await read({ provider: 'alchemy', indexedTokens: [MODEL_TOKEN] }, WALLET)).toEqual({
    paid: [5],
    gaps: [],
  });
});
