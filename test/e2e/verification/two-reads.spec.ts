import { toHex, zeroAddress } from 'viem';
import { randomAddress } from '../../../tools/devkit/anvil';
import { disputes, followThrough, lieAboutLogs, MILLION, tellTruth } from '../../support/lies';
import { followModel } from '../../support/model-setup';

describe('two reads of a block that differ', () => {
  it('do not confirm a coin that the only endpoint has since corrected', async () => {
    const { net, proxies, service, wallet, scanned } = await followThrough(1, () => ({
      traces: false,
      assets: { ETH: { native: true, decimals: 18 } },
    }));
    const value = 123_456_789n;
    proxies[0].onCall = async (_call, honest) =>
      JSON.parse(JSON.stringify(await honest()).replaceAll(`"${toHex(value)}"`, `"${toHex(MILLION)}"`));
    await net.anvil.send({ to: wallet, value });
    await scanned();
    tellTruth(proxies[0]);
    await net.finalize(service);
    expect(await service.transfers()).toMatchObject([
      { rawAmount: String(MILLION), revertReason: 'NOT_ON_CHAIN', confirmedAt: null },
      { rawAmount: String(value), status: 'CONFIRMED' },
    ]);
  });

  it('store both payments of a transaction, of which each read has one', async () => {
    const { chain, nodes, service, wallet, caughtUp } = await followModel({ endpoints: 2 });
    for (const [index, node] of nodes.entries())
      lieAboutLogs(node, (log) => (Number(log.data) === index + 1 ? [] : [log]), false);
    chain.mine(chain.transaction(...[1, 2].flatMap((amount) => chain.payment(wallet, amount).payments)));
    await caughtUp();
    chain.mineEmpty(2);
    await caughtUp();
    expect(await service.transfers()).toMatchObject([
      { rawAmount: '2', status: 'CONFIRMED', eventIndex: 0 },
      { rawAmount: '1', status: 'CONFIRMED', eventIndex: 1 },
    ]);
  });

  it('dispute a coin that the first trace lacked, though its endpoint cannot trace the block again', async () => {
    const assets = { ETH: { native: true, decimals: 18 } };
    const { chain, nodes, service, wallet, caughtUp } = await followModel({
      endpoints: 2,
      chain: { assets },
    });
    const invented = chain.coinPayment(wallet, 666);
    const { hash } = chain.mine({ ...invented, payments: [] });
    nodes[1]!.view = () =>
      chain.blocks.map((block) => (block.hash === hash ? { ...block, transactions: [invented] } : block));
    await caughtUp();
    nodes[0]!.stateWindow = 2;
    chain.mineEmpty(2);
    await caughtUp();
    expect(await service.transfers()).toMatchObject([{ status: 'SEEN', hold: 'DISPUTED' }]);
    expect(await disputes(service)).toMatchObject([{ agreeing: [2], contradicting: [1] }]);
  });

  it('raise no dispute about a state sync that a node shows only in its own receipt', async () => {
    const { chain, nodes, service, wallet, caughtUp } = await followModel({ endpoints: 2 });
    const sync = chain.transaction({ asset: 'T', from: zeroAddress, to: wallet, amount: 5n });
    for (const [index, node] of nodes.entries())
      node.onCall = async ({ method }, honest) => {
        const answer = await honest();
        if (method.startsWith('eth_getBlockBy') && answer)
          return {
            ...answer,
            transactions: answer.transactions.filter((hash: string) => hash !== sync.hash),
          };
        const leavesOut = method === 'eth_getBlockReceipts' || (method === 'eth_getLogs' && index > 0);
        return leavesOut ? answer.filter((each: any) => each.transactionHash !== sync.hash) : answer;
      };
    chain.mine(chain.payment(randomAddress(), 1), sync);
    await caughtUp();
    chain.mineEmpty(2);
    await caughtUp();
    expect(await service.transfers()).toMatchObject([{ status: 'CONFIRMED', verifiedBy: 2 }]);
    expect(await disputes(service)).toEqual([]);
  });
});
