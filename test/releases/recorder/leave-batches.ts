import { push } from '../../support/push-chain';
import { CHAINS } from './chains';
import { NO_DATABASE_TIMEOUTS, NO_FOLDING, patched, SMALL_BATCHES } from './patches';
import type { Program } from './program';

/**
 * A last life of the database, for the work that a worker would finish within moments: announcements, a webhook's
 * backlog, a rewind and changes of balances. This replica only serves the API, so all of that is left when it is killed.
 */
export async function leaveBatches(program: Program, webhookId: string): Promise<void> {
  const patches = patched(NO_DATABASE_TIMEOUTS, SMALL_BATCHES, NO_FOLDING);
  const api = await program.with({ ASSET_SYNC_ROLE: 'api', ...patches }).serve(CHAINS);

  const address = await api.watch('pushed', 'lowered', { fromBlock: 101 });
  for (const eventIndex of [0, 1, 2, 3]) await push(api, 'lowered', { eventIndex, blockHeight: 100 });
  await api.patch(`addresses/${address.id}`, { fromBlock: 100 });

  await push(api, 'wallet', { txHash: 'backlog' });
  for (const enabled of [false, true]) await api.patch(`webhooks/${webhookId}`, { enabled });

  const { confirmedHeight } = await api.get('chains/tron');
  await api.post('chains/tron/resume', { fromBlock: confirmedHeight - 1 });

  await api.child.stop('SIGKILL');
}
