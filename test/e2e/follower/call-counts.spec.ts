import { until } from '../../../tools/devkit/wait';
import { started } from '../../support/cleanup';
import { MODEL_TOKEN, ModelChain } from '../../support/model-chain';
import { modelChainConfig, ModelNode } from '../../support/model-node';
import { followModel } from '../../support/model-setup';
import { Service } from '../../support/service';

const RARE_PROBES = { ASSET_SYNC_PROVIDER_PROBE_INTERVAL: '1h' };
const WITH_COIN = { T: { contract: MODEL_TOKEN, decimals: 6 }, ETH: { native: true, decimals: 18 } };

const isPoll = ({ params }: { params: any }) => params[0] === 'latest';

/** Mines some blocks just before each of the next polls is answered, and gives how many calls each poll led to. */
async function callsOfPolls(node: ModelNode, polls: number, mine: () => void) {
  const starts: number[] = [];
  node.onCall = (call, honest) => {
    if (isPoll(call) && starts.push(node.calls.length - 1) <= polls) mine();
    return honest();
  };
  await until(() => starts.length > polls);
  return starts.slice(0, polls).map((start, index) => starts[index + 1]! - start);
}

describe('the calls that following costs', () => {
  it.each([
    { blocks: 1, calls: 2 },
    { blocks: 8, calls: 3 },
  ])('are $calls for a poll that finds $blocks new blocks', async ({ blocks, calls }) => {
    const { chain, node } = await followModel({
      env: RARE_PROBES,
      chain: { finality: 15, pollInterval: '100ms' },
    });
    const counts = await callsOfPolls(node, 16, () => chain.mineEmpty(blocks));
    // The first polls learn how fast the chain is, and one may also confirm.
    expect(counts.slice(-5).filter((count) => count === calls).length).toBeGreaterThanOrEqual(4);
  });

  it('are one block and one trace for each block with the coin, by the time it is confirmed', async () => {
    const { chain, node, service, wallet, caughtUp } = await followModel({ chain: { assets: WITH_COIN } });
    await caughtUp();
    node.calls.length = 0;
    for (let amount = 1; amount <= 6; amount++) {
      chain.mine(chain.coinPayment(wallet, amount));
      await service.chainWhere('model', { scannedHeight: chain.height });
    }
    await caughtUp();
    expect(await service.transfers('status=CONFIRMED')).toHaveLength(4);
    expect(node.callsTo('eth_getBlockByNumber').filter(([, isFull]) => isFull)).toHaveLength(6);
    expect(node.callsTo('debug_traceBlockByHash')).toHaveLength(6);
  });

  it('leave final blocks for later while no transfer waits, and for no poll once one does', async () => {
    const { chain, node, service, wallet } = await followModel({ chain: { pollInterval: '200ms' } });
    const confirmedHeight = async () => (await service.get('chains/model')).confirmedHeight;
    const before = await confirmedHeight();
    await callsOfPolls(node, 4, () => chain.mine());
    expect(await confirmedHeight()).toBe(before);

    const transactions = [[chain.payment(wallet, 1)], [], []];
    await callsOfPolls(node, 3, () => chain.mine(...transactions.shift()!));
    expect(await service.transfers()).toMatchObject([{ status: 'CONFIRMED' }]);
  });

  it('confirm in the end on a chain that never rests and has no deposits', async () => {
    const { chain, node, service } = await followModel();
    node.onCall = (call, honest) => (isPoll(call) && chain.mine(), honest());
    await until(async () => (await service.get('chains/model')).confirmedHeight > 25);
  });

  it('include few probes for a chain that is not required, and all for one that is', async () => {
    const chain = new ModelChain(20);
    const [optional, required] = [
      await started(new ModelNode(chain).listen()),
      await started(new ModelNode(chain).listen()),
    ];
    await Service.start({
      chains: {
        optional: modelChainConfig([optional]),
        required: modelChainConfig([required], { required: true }),
      },
      env: { ASSET_SYNC_ROLE: 'api', ASSET_SYNC_PROVIDER_PROBE_INTERVAL: '20ms' },
    });
    await until(() => required.callsTo('eth_blockNumber').length >= 100);
    const probes = (node: ModelNode) => node.callsTo('eth_blockNumber').length;
    expect(probes(optional)).toBeGreaterThan(5);
    expect(probes(optional)).toBeLessThan(probes(required) / 4);
  });

  it('leave probes their turn under a rate limit that polls would use up', async () => {
    const node = await started(new ModelNode(new ModelChain(20)).listen());
    const service = await Service.start({
      chains: { model: modelChainConfig([node], { required: true, rateLimit: 9, pollInterval: '1ms' }) },
      env: { ASSET_SYNC_PROVIDER_PROBE_INTERVAL: '10ms' },
    });
    await service.chainWhere('model', { scannedHeight: 20 });
    node.calls.length = 0;
    await until(() => node.calls.length >= 20);
    expect(node.callsTo('eth_blockNumber').length).toBeGreaterThanOrEqual(3);
  });
});
