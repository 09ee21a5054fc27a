import { BalanceCheck, type ProviderError } from '../../../providers';
import type { TransferRow } from '../ingestion/transfer-plan';
import { checkFaultOf } from './check-faults';
import { CheckResults } from './check-results';

const PLACE = { address: 'A', txHash: 't', blockHeight: 1, blockHash: 'b' };
const ROW = { ...PLACE, assetId: 1, direction: 'INBOUND', needsTrace: true, hold: 'AWAITING_BALANCE' };

describe('a coin whose balance one endpoint has pruned, while the other is down', () => {
  it.each([
    [1, null],
    [2, 'Endpoint 2: Down.'],
  ])('has, with a quorum of %i, the fault %j', (quorum, fault) => {
    const question = { ...PLACE, inflows: [{ txHash: 't', amount: 1n }] };
    const check = new BalanceCheck(question, { quorum, endpoints: 2, believesWithoutState: false });
    check.addAnswer(1, null);
    check.failure = { endpoint: 2, error: new Error('Down.') as ProviderError };
    const results = new CheckResults();
    results.addBalanceChecks(1, [check]);
    expect(checkFaultOf(ROW as TransferRow, results)).toBe(fault);
  });
});
