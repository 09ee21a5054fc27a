import { toHex } from 'viem/utils';
import { randomAddress } from '../../../tools/devkit/anvil';
import { followModel } from '../../support/model-setup';

describe('answers that contradict the request or each other', () => {
  it.each<[string, (log: any) => object, string]>([
    ['another block hash', (log) => ({ ...log, blockHash: `0x${'ab'.repeat(32)}` }), 'two versions'],
    ['a block outside the range', (log) => ({ ...log, blockNumber: toHex(3) }), 'not asked for'],
    ['another contract', (log) => ({ ...log, address: randomAddress() }), 'not asked for'],
  ])('are not stored: a log with %s', async (_name, falsify, message) => {
    const { chain, node, service, wallet, caughtUp } = await followModel();
    node.onCall = async ({ method }, honest) =>
      method === 'eth_getLogs' ? (await honest()).map(falsify) : honest();
    chain.mine(chain.payment(wallet, 1));
    await service.chainWhere('model', { scannedHeight: 20, lastError: expect.stringContaining(message) });
    expect(await service.transfers()).toEqual([]);
    node.onCall = (_call, honest) => honest();
    await caughtUp();
    expect(await service.transfers()).toHaveLength(1);
  });

  it('do not double a log that is listed twice', async () => {
    const { chain, node, service, wallet, caughtUp } = await followModel();
    node.onCall = async ({ method }, honest) =>
      method === 'eth_getLogs' ? [...(await honest()), ...(await honest())] : honest();
    chain.mine(chain.payment(wallet, 1));
    await caughtUp();
    expect(await service.transfers()).toHaveLength(1);
  });

  it('do not double a coin payment whose transaction is listed in two blocks', async () => {
    const assets = { ETH: { native: true, decimals: 18 } };
    const { chain, service, wallet, caughtUp } = await followModel({ chain: { assets } });
    const transaction = chain.transaction({ asset: 'ETH', from: randomAddress(), to: wallet, amount: 5n });
    chain.mine(transaction);
    chain.mine(transaction);
    chain.mineEmpty(2);
    await caughtUp();
    await service.run('chains/model/rescans', { fromBlock: 0 });
    expect(await service.transfers('status=CONFIRMED')).toMatchObject([{ rawAmount: '5', eventIndex: 0 }]);
  });

  it('do not hide a deposit behind logs from a dead fork', async () => {
    const { chain, node, service, wallet } = await followModel({ chain: { finality: 1 } });
    const before = chain.blocks;
    node.view = () => before;
    chain.mine(chain.payment(randomAddress(), 1));
    const deadFork = chain.rewind(1);
    chain.mine(chain.payment(wallet, 2));
    chain.mine(chain.payment(randomAddress(), 3));
    let deadAnswers = 1;
    node.view = ({ method, params: [filter] }) =>
      method === 'eth_getLogs' && !filter.blockHash && deadAnswers-- > 0 ? deadFork : chain.blocks;
    await service.chainWhere('model', { confirmedHeight: chain.height });
    expect(await service.transfers()).toMatchObject([{ rawAmount: '2' }]);
  });

  it('do not revert a stored transfer by leaving it out', async () => {
    const { chain, node, service, wallet, caughtUp } = await followModel();
    chain.mine(chain.payment(wallet, 1));
    await caughtUp();
    node.onCall = ({ method }, honest) => (method === 'eth_getLogs' ? [] : honest());
    chain.mineEmpty(2);
    await caughtUp();
    expect(await service.transfers()).toMatchObject([{ status: 'CONFIRMED' }]);
  });
});
