import { execFileSync } from 'node:child_process';
import { PostgresCluster } from '../../../tools/devkit/postgres-cluster';

/**
 * Variables that set a process's clock five years back, through libfaketime. Every lease, hold, retry and term in a
 * recording made so has ended, so tests behave alike on any date and need not edit the recorded rows.
 */
export function pastClock(): Record<string, string> {
  const library = execFileSync('faketime', ['-f', '+0', 'printenv', 'LD_PRELOAD'], { encoding: 'utf8' });
  return { LD_PRELOAD: library.trim(), FAKETIME: '-5y', FAKETIME_DONT_FAKE_MONOTONIC: '1' };
}

export async function clusterInThePast(): Promise<PostgresCluster> {
  const own = process.env;
  // A cluster's processes inherit our variables.
  process.env = { ...own, ...pastClock() };
  try {
    return await PostgresCluster.create();
  } finally {
    process.env = own;
  }
}
