import type { Trial } from './trial';

/** No customer has this address, so a bridge should answer with no events. */
const NOBODY = 'asset-sync-check';

/** A bridge has no head and no blocks, so all that can be tried is one page of reports for each asset. */
export async function checkBridge(trial: Trial): Promise<void> {
  const { id, assets } = trial.chain;
  const { reports } = trial.open(assets).reported(id);
  const start = { cursor: null, blockHeight: null, eventIndex: null };
  for (const { symbol } of assets.filter(({ enabled }) => enabled)) {
    const page = await trial.attempt(symbol, 'FAILED', (call) =>
      reports.fetchPage(NOBODY, symbol, start, call),
    );
    if (page) trial.say('ok', symbol, `It answers for the made-up address ${NOBODY}.`);
  }
}
