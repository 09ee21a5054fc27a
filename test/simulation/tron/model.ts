import type { TronNode } from '../../support/tron/tron-node';
import { accountTruth, type TrueBlock } from '../common/account-truth';
import type { Model } from '../common/model';
import type { World } from '../random';
import { tronEndpoints } from './endpoints';
import { TronTraffic } from './traffic';

export function tronModel({ faults, stream }: World): Model<TrueBlock, TronNode> & { traffic: TronTraffic } {
  const traffic = new TronTraffic(stream('traffic'), faults, stream('set-up').chance(0.2));
  const truth = accountTruth(
    ['TRX', 'USDT'],
    () => traffic.trueBlocks(),
    () => traffic.solidHeight,
  );
  return {
    traffic,
    truth,
    endpoints: tronEndpoints(traffic, truth),
    liarDoesMoreThanInvent: true,
    tellsOpeningAmounts: () => false,
    rewardConfirmations: 0,
  };
}
