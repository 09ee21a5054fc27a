import type { ConfiguredChains } from '../../../providers';
import type { TransferRow } from '../ingestion/transfer-plan';
import type { CheckFault } from '../store/held-transfers.repository';
import type { CheckResults } from './check-results';

/** Checks must fail for this many of a chain's poll intervals, so that a hiccup does not take it down. */
const POLLS_UNTIL_DOWN = 20;

/** By chain, why it is down although its blocks are being read. */
export function lastingFaults(faults: CheckFault[], chains: ConfiguredChains): Map<string, string> {
  const lasting = faults.filter(
    ({ chainId, failingMs }) =>
      failingMs >= POLLS_UNTIL_DOWN * (chains.get(chainId)?.pollIntervalMs ?? Infinity),
  );
  return new Map(lasting.map(({ chainId, error }) => [chainId, `A transfer cannot be confirmed. ${error}`]));
}

/** Why the calls about a held transfer came to nothing, or null if none failed. */
export function checkFaultOf(row: TransferRow, results: CheckResults): string | null {
  const check = results.checkOf(row);
  const awaitsHeights = check ? !check.isFinal : row.hold === 'AWAITING_CONFIRMATIONS';
  // Once a quorum has answered, the transfer waits for an archive node or a person, and not for a spare endpoint.
  const balance = results.balanceCheckOf(row.assetId, row);
  const failure =
    check?.failure ??
    (balance?.hasAskedEnough ? undefined : balance?.failure) ??
    (awaitsHeights && results.heightsFailure);
  if (failure) return `Endpoint ${failure.endpoint}: ${failure.error.message}`;
  return check && check.asked.size > 0 && check.answers.length === 0
    ? 'No endpoint shows its transaction.'
    : null;
}
