import { type CoinBlock, totalOf, unspentIn } from '../../support/bitcoin/coin-chain';
import type { CoinNode } from '../../support/bitcoin/coin-node';
import type { Model } from '../common/model';
import type { World } from '../random';
import { coinEndpoints } from './endpoints';
import { coinTransfersOn, feesOn } from './expected';
import { CoinTraffic } from './traffic';

export function bitcoinModel(world: World): Model<CoinBlock, CoinNode> {
  const traffic = new CoinTraffic(world, world.stream('set-up').between(1, 6));
  const { chain } = traffic;
  return {
    traffic,
    wallet: traffic.wallet,
    truth: {
      assets: ['BTC'],
      blocks: () => chain.blocks,
      deadForks: () => traffic.deadForks,
      finalHeight: () => chain.height - traffic.finality + 1,
      transfersOn: coinTransfersOn,
      postings: () => feesOn(chain.blocks),
      balanceOf: (address) => totalOf(unspentIn(chain.blocks).filter((coin) => coin.address === address)),
    },
    endpoints: coinEndpoints(traffic),
    liarDoesMoreThanInvent: false,
    // A node looks 144 blocks back, and the reconciliation mines some more.
    tellsOpeningAmounts: () => chain.height < 120,
    rewardConfirmations: 100,
  };
}
