import type { Client } from 'pg';
import { CAN_DUMP, dump } from './backup';
import type { Cluster } from './cluster';
import type { Operator } from './operator';
import type { Payouts } from './payouts/payouts';
import { DEEP_REORG, type Faults, REORG_BACK } from './random';
import type { Reviewer } from './reviewer';

const STEPS_BEFORE_DUMP = 8;
const STEPS_AFTER_DUMP = 12;
export const STEPS_OF_A_RESTORE = STEPS_BEFORE_DUMP + STEPS_AFTER_DUMP;

interface Exchange {
  databaseUrl: string;
  db: Client;
  faults: Faults;
  cluster: Cluster;
  operator: Operator;
  reviewer: Reviewer;
  payouts: Payouts | undefined;
}

export function restoresUnder(seed: number): boolean {
  return CAN_DUMP && seed % 5 === 1;
}

/**
 * Takes a dump amid faults, goes on, and restores it by the steps of docs/database.md. The reorgs that a restore cannot
 * make up for are left out, so the caller must let the service come to rest before it plays any.
 */
export async function loseAndRestore(
  { databaseUrl, db, faults, cluster, operator, reviewer, payouts }: Exchange,
  play: (steps: number) => Promise<void>,
): Promise<void> {
  faults.except(DEEP_REORG, REORG_BACK);
  faults.enabled = true;
  await play(STEPS_BEFORE_DUMP);
  const restore = await dump(databaseUrl, db);
  await play(STEPS_AFTER_DUMP);
  faults.enabled = false;
  faults.allow(DEEP_REORG, REORG_BACK);

  await cluster.recover();
  await Promise.all([operator.finish(), reviewer.work(), payouts?.stop()]);
  const addresses = await operator.exportAddresses();
  await cluster.restartAfter(async () => {
    await restore();
    const api = await cluster.startApiOnly();
    await operator.repeatChanges(api, addresses);
    await payouts?.repeatAttempts(api);
    await api.stop();
  });
  payouts?.resume();
  faults.fired.restore = 1;
}
