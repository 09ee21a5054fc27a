import { randomAddress } from '../../../tools/devkit/anvil';
import { followModel } from '../../support/model-setup';

const withoutHash = (log: any) => ({ ...log, transactionHash: null });

describe('a malformed log', () => {
  it('in a list is read from its receipt', async () => {
    const { chain, node, service, wallet, caughtUp } = await followModel();
    node.onCall = async ({ method }, honest) =>
      method === 'eth_getLogs' ? (await honest()).map(withoutHash) : honest();
    const { transactions } = chain.mine(chain.payment(wallet, 1));
    chain.mineEmpty(5);
    expect((await caughtUp()).gaps).toEqual([]);
    expect(await service.transfers()).toMatchObject([{ txHash: transactions[0]!.hash }]);
  });

  it.each([
    ['lacks', withoutHash],
    ['has too', (log: any) => ({ ...log, logIndex: null })],
  ])('that its receipt %s is a gap of one block, until the node is mended', async (_name, spoil) => {
    const { chain, node, service, wallet, caughtUp } = await followModel();
    node.bendLog = (log) => (Number(log.data) === 2 ? spoil(log) : log);
    const [, odd] = [1, 2, 3].map((amount) => chain.mine(chain.payment(wallet, amount)).number);
    chain.mineEmpty(5);
    expect(await caughtUp()).toMatchObject({
      status: 'UP',
      gaps: [{ fromBlock: odd, toBlock: odd, asset: 'T', reason: expect.stringContaining('unknown form') }],
    });
    const amounts = async () => (await service.transfers()).map(({ rawAmount }) => rawAmount).sort();
    expect(await amounts()).toEqual(['1', '3']);

    node.bendLog = (log) => log;
    await service.chainWhere('model', { gaps: [] });
    expect(await amounts()).toEqual(['1', '2', '3']);
  });

  it('of a contract that is not listed stops nothing', async () => {
    const { chain, node, service, wallet, caughtUp } = await followModel();
    const addStranger = (receipt: any) => ({
      ...receipt,
      logs: [...receipt.logs, withoutHash({ ...receipt.logs[0], address: randomAddress() })],
    });
    node.onCall = async ({ method }, honest) => {
      if (method === 'eth_getLogs') return null;
      return method === 'eth_getBlockReceipts' ? (await honest()).map(addStranger) : honest();
    };
    chain.mine(chain.payment(wallet, 1));
    chain.mineEmpty(5);
    expect((await caughtUp()).gaps).toEqual([]);
    expect(await service.transfers()).toHaveLength(1);
  });
});
