import type { Chain } from '../../src/domain';
import type { ReportObservation } from '../../src/modules/ledger/ingestion/observation';

/** A deposit of 100 base units at height 10, as the ledger's planners take it. */
export function observation(more: Partial<ReportObservation>): ReportObservation {
  return {
    owner: {
      id: 'a',
      accountId: 'c',
      chainId: 'chain',
      address: 'w',
      memo: '',
      assetIds: null,
      assetFromBlocks: null,
      formerAssets: null,
      formerAccounts: null,
      fromBlock: 0,
      active: true,
      predatesUpgrade: false,
    },
    address: 'w',
    asset: { id: 1, symbol: 'T', contract: null, native: false, decimals: 6, enabled: true },
    fromBlock: 0,
    txHash: 'h',
    eventIndex: 0,
    direction: 'INBOUND',
    amount: 100n,
    counterparty: null,
    counterpartyAccountId: null,
    initiator: null,
    memo: null,
    status: 'SEEN',
    blockHash: null,
    blockHeight: 10,
    blockTimeMs: null,
    sequence: null,
    confirmations: 1,
    confirmedByCount: false,
    ...more,
  };
}

/** A followed chain with one endpoint, as far as the ledger's planners look at it. */
export const PLANNED_CHAIN = {
  id: 'chain',
  assets: [observation({}).asset],
  config: { quorum: 1, rpc: ['node'] },
  confirmedHeight: null,
  headHeight: 10,
  lastError: null,
} as unknown as Chain;
