import { until } from '../../../tools/devkit/wait';
import { disputes, takeDown, tellTruth } from '../../support/lies';
import type { ModelChain } from '../../support/model-chain';
import { modelChainConfig, type ModelNode } from '../../support/model-node';
import { followModel } from '../../support/model-setup';

const assets = { ETH: { native: true, decimals: 18 } };

async function followCoin(more: object = {}) {
  const setUp = await followModel({ endpoints: 2, chain: { assets, ...more } });
  const restartWith = (nodes: ModelNode[]) =>
    setUp.service.restart({ chains: { model: modelChainConfig(nodes, { assets, ...more }) } });
  const [first, second] = setUp.nodes as [ModelNode, ModelNode];
  return { ...setUp, first, second, restartWith };
}

/** Mines a transaction that pays nothing, and whose trace at this node pays a million. */
function mineInvented(chain: ModelChain, liar: ModelNode, to: string): void {
  const invented = chain.coinPayment(to, 1_000_000);
  const { hash } = chain.mine({ ...invented, payments: [] });
  liar.view = () =>
    chain.blocks.map((block) => (block.hash === hash ? { ...block, transactions: [invented] } : block));
}

describe('a change of endpoints', () => {
  it('does not pass what one endpoint read at the head off as the word of the next in its place', async () => {
    const { chain, first, second, service, wallet, restartWith, caughtUp } = await followCoin();
    mineInvented(chain, first, wallet);
    await service.transfersBecome([{ status: 'SEEN' }]);

    const restarted = await restartWith([second]);
    chain.mineEmpty(2);
    await caughtUp(restarted);
    expect(await restarted.transfers()).toMatchObject([{ revertReason: 'NOT_ON_CHAIN', confirmedAt: null }]);
  });

  it('does not settle a dispute for the removed endpoint when the other can no longer trace the block', async () => {
    const { chain, first, second, service, wallet, restartWith } = await followCoin();
    mineInvented(chain, first, wallet);
    chain.mineEmpty(2);
    await service.transfersBecome([{ hold: 'DISPUTED' }]);

    await service.stop();
    chain.mineEmpty(8);
    second.stateWindow = 9;
    const looks = () => second.callsTo('eth_getBlockReceipts').length;
    const before = looks();
    const restarted = await restartWith([second]);
    await until(async () => looks() > before + 1 || (await restarted.transfers())[0].hold === null);
    expect(await restarted.transfers()).toMatchObject([{ status: 'SEEN', hold: 'DISPUTED' }]);
  });
});

describe('a quorum of 2', () => {
  it('counts the endpoint that listed a held coin, though it can no longer trace the block', async () => {
    const { chain, first, second, service, wallet } = await followCoin({ quorum: 2 });
    takeDown(second);
    chain.mine(chain.coinPayment(wallet, 5));
    chain.mineEmpty(2);
    await service.transfersBecome([{ hold: 'AWAITING_QUORUM' }]);

    first.stateWindow = 2;
    tellTruth(second);
    await service.transfersBecome([{ status: 'CONFIRMED', verifiedBy: 2 }]);
    expect(await disputes(service)).toEqual([]);
  });
});
