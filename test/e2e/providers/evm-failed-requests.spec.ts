import { until } from '../../../tools/devkit/wait';
import { blocksIn } from '../../support/log-filter';
import { followModel, morePolls } from '../../support/model-setup';
import { RpcError } from '../../support/rpc-server';

describe('batches', () => {
  const failure = { error: { code: -32000, message: 'try again' } };
  it.each<[string, (replies: any[]) => unknown]>([
    ['come back in any order', (replies) => replies.reverse()],
    [
      'fail in part',
      (replies) => replies.map((reply, index) => (index % 2 ? { id: reply.id, ...failure } : reply)),
    ],
    ['lose items', (replies) => replies.slice(1)],
    ['are limited in size', (replies) => (replies.length > 3 ? failure : replies)],
    ['are not supported', () => failure],
  ])('may %s', async (_name, onBatch) => {
    const { chain, node, service, wallet, caughtUp } = await followModel();
    Object.assign(node, { onBatch, timestampsInLogs: false });
    const heights = [1, 2, 3, 4, 5, 6, 7, 8].map(
      (amount) => chain.mine(chain.payment(wallet, amount)).number,
    );
    chain.mineEmpty(5);
    await caughtUp();
    expect((await service.transfers()).map(({ blockTime }) => Date.parse(blockTime))).toEqual(
      heights.map((height) => (1_700_000_000 + 12 * height) * 1000),
    );
  });
});

describe('a request that is too much for the node', () => {
  it.each(['times out', 'is throttled', "exceeds a plan's quota"])(
    'is made smaller if it %s',
    async (trouble) => {
      const { chain, node, service, wallet, caughtUp } = await followModel({
        // After a throttle few calls pass, and probes would take their share.
        env: { ASSET_SYNC_PROVIDER_TIMEOUT: '500ms', ASSET_SYNC_PROVIDER_PROBE_INTERVAL: '1h' },
      });
      if (trouble.includes('quota')) {
        node.onCall = ({ method, params: [filter] }, honest) =>
          method === 'eth_getLogs' && blocksIn(filter) > 5
            ? Promise.reject(new RpcError(-32000, trouble))
            : honest();
      } else {
        node.onRequest = ({ body }) =>
          JSON.parse(body).length > 5 ? (trouble === 'times out' ? 'hang' : { status: 429 }) : undefined;
      }
      chain.mine(chain.payment(wallet, 1));
      chain.mineEmpty(20);
      await caughtUp();
      expect(await service.transfers()).toHaveLength(1);
    },
  );
});

describe('several endpoints', () => {
  it.each(['fails', 'throttles', 'hangs', 'lags', 'moves to another network'])(
    'take over from one that %s',
    async (trouble) => {
      const {
        chain,
        nodes: [first],
        service,
        wallet,
        caughtUp,
      } = await followModel({ endpoints: 2, env: { ASSET_SYNC_PROVIDER_TIMEOUT: '1s' } });
      const stale = chain.blocks;
      if (trouble === 'lags') first!.view = () => stale;
      else if (trouble.includes('network')) first!.chainId = 1;
      else
        first!.onRequest = () => (trouble === 'hangs' ? 'hang' : { status: trouble === 'fails' ? 502 : 429 });
      if (trouble !== 'lags')
        await until(async () => (await service.get('/health')).details.model.endpoints[0].up === false);

      first!.calls.length = 0;
      chain.mine(chain.payment(wallet, 1));
      chain.mineEmpty(2);
      await caughtUp();
      expect(await service.transfers()).toMatchObject([{ status: 'CONFIRMED' }]);
      expect(first!.callsTo('eth_getLogs')).toEqual([]);
    },
  );

  it('give the work back to the first when it has recovered', async () => {
    const {
      nodes: [first, second],
    } = await followModel({ endpoints: 2, waits: { avoid: 500 } });
    first!.onRequest = () => ({ status: 502 });
    await morePolls(second!);
    first!.onRequest = () => undefined;
    await morePolls(first!);
    expect(first!.callsTo('eth_chainId').length).toBeGreaterThan(1);
  });
});
