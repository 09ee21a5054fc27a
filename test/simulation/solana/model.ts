import type { VmNode } from '../../support/solana/vm-node';
import { accountTruth, type TrueBlock } from '../common/account-truth';
import type { Model } from '../common/model';
import type { World } from '../random';
import { solanaEndpoints } from './endpoints';
import { SolanaTraffic } from './traffic';

export async function solanaModel({ faults, stream }: World): Promise<Model<TrueBlock, VmNode>> {
  const traffic = await SolanaTraffic.start(stream('traffic'), faults);
  return {
    traffic,
    truth: accountTruth(
      ['SOL', 'USDC', 'TAXED'],
      () => traffic.slots,
      () => traffic.chain.height,
    ),
    endpoints: solanaEndpoints(traffic),
    liarDoesMoreThanInvent: true,
    tellsOpeningAmounts: () => false,
    rewardConfirmations: 0,
  };
}
