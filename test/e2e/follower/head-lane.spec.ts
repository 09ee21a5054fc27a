import { until } from '../../../tools/devkit/wait';
import { modelChainConfig, type ModelNode } from '../../support/model-node';
import { followModel } from '../../support/model-setup';

const T_AND_COIN = (node: ModelNode) => {
  const config: any = modelChainConfig([node]);
  return { ...config, assets: { ...config.assets, ETH: { native: true, decimals: 18 } } };
};

/** Keeps the node from answering the calls that `isHeld` picks, until the returned function is called. */
function hold(node: ModelNode, isHeld: (method: string, first: any) => boolean) {
  let release!: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  const state = { release, calls: 0 };
  node.onCall = async ({ method, params }, honest) => {
    if (isHeld(method, params[0])) await (state.calls++, released);
    return honest();
  };
  return state;
}

describe('the head lane', () => {
  it.each(['token', 'coin'])(
    'sees a new %s deposit while old blocks are still being read, and misses none of those',
    async (kind) => {
      const { chain, node, service, wallet, caughtUp } = await followModel();
      await service.stop();
      const pay = (amount: number) =>
        chain.mine(kind === 'coin' ? chain.coinPayment(wallet, amount) : chain.payment(wallet, amount));
      const old = pay(1);
      chain.mineEmpty(100);
      pay(2);
      const held = hold(
        node,
        (method, first) => method === 'eth_getLogs' && Number(first.fromBlock) <= old.number,
      );

      const restarted = await service.replica({ chains: { model: T_AND_COIN(node) } });
      await restarted.transfersBecome([{ rawAmount: '2', status: 'SEEN' }]);
      pay(3);
      await restarted.transfersBecome([{ rawAmount: '2' }, { rawAmount: '3', status: 'SEEN' }]);
      expect(await restarted.get('chains/model')).toMatchObject({ scannedHeight: old.number - 1 });

      held.release();
      chain.mineEmpty(2);
      await caughtUp(restarted);
      await restarted.transfersBecome(
        ['1', '2', '3'].map((rawAmount) => ({ rawAmount, status: 'CONFIRMED' })),
      );
    },
  );

  it('goes on while a receipt is slow, and takes back what a reorg removes', async () => {
    const { chain, node, service, wallet, caughtUp } = await followModel();
    const held = hold(node, (method) => method === 'eth_getTransactionReceipt');
    chain.mine(chain.payment(wallet, 1));
    await service.transfersBecome([{ status: 'SEEN' }]);
    chain.mineEmpty(2);
    await until(() => held.calls > 0);

    chain.mine(chain.payment(wallet, 2));
    await service.transfersBecome([{ status: 'SEEN' }, { rawAmount: '2', status: 'SEEN' }]);
    chain.rewind(1);
    chain.mineEmpty(2);
    await service.transfersBecome([{ status: 'SEEN' }, { status: 'REVERTED' }]);

    held.release();
    await caughtUp();
    await service.transfersBecome([{ status: 'CONFIRMED' }, { status: 'REVERTED' }]);
  });

  it('leaves nothing that it stores behind a final read that was already under way', async () => {
    const { chain, node, service, wallet, caughtUp } = await followModel();
    await caughtUp();
    const invented = `0x${'ab'.repeat(32)}`;
    let isVerifying = false;
    let release!: () => void;
    const released = new Promise<void>((resolve) => (release = resolve));
    let lies = 1;
    node.onCall = async ({ method }, honest) => {
      if (method === 'eth_getTransactionReceipt') await ((isVerifying = true), released);
      const answer = await honest();
      const isLie = method === 'eth_getLogs' && isVerifying && answer.length > 0 && lies-- > 0;
      return isLie ? [...answer, { ...answer[0], transactionHash: invented, logIndex: '0x7' }] : answer;
    };
    chain.mine(chain.payment(wallet, 1));
    chain.mineEmpty(2);
    await until(async () => (await service.transfers()).some(({ txHash }) => txHash === invented));

    release();
    await caughtUp();
    await until(async () => (await service.transfers('status=SEEN')).length === 0);
    expect(await service.transfers('status=CONFIRMED')).toMatchObject([{ rawAmount: '1' }]);
    expect(await service.transfers('status=REVERTED')).toMatchObject([{ txHash: invented }]);
  });
});
