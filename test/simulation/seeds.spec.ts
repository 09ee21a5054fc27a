import { describeOnPostgres } from '../support/database';
import { simulate } from './simulation';

/** These register addresses with a cut-over that still lies ahead. Add any seed that finds a fault. */
const KEPT_SEEDS = [1, 3, 9];
const seeds = process.env.SIMULATION_SEEDS?.split(',').map(Number) ?? KEPT_SEEDS;

describeOnPostgres('the simulation', () => {
  it.each(seeds)('loses, doubles and invents nothing under seed %i', async (seed) => {
    const startedAt = Date.now();
    const { faults, wrong } = await simulate(seed);
    const [verdict, seconds] = [
      wrong.length === 0 ? 'ok' : 'FAILED',
      Math.round((Date.now() - startedAt) / 1000),
    ];
    process.stdout.write(`seed ${seed}: ${verdict} in ${seconds} s ${JSON.stringify(faults)}\n`);
    for (const complaint of wrong.slice(0, 10)) process.stdout.write(`  ${complaint}\n`);
    expect(wrong.slice(0, 10)).toEqual([]);
  });
});
