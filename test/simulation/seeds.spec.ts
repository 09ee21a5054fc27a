import { describeOnPostgres } from '../support/database';
import { simulateBitcoin } from './bitcoin/simulation';
import { simulate } from './simulation';

/** Add any seed that finds a fault. */
const MODELS = [
  // These register addresses with a cut-over that still lies ahead.
  { model: 'evm', run: simulate, keptSeeds: [1, 3, 9] },
  { model: 'bitcoin', run: simulateBitcoin, keptSeeds: [1] },
];
const { SIMULATION_MODEL, SIMULATION_SEEDS } = process.env;

for (const { model, run, keptSeeds } of MODELS.filter(
  (each) => (SIMULATION_MODEL ?? each.model) === each.model,
)) {
  describeOnPostgres(`the simulation on the ${model} model`, () => {
    const seeds = SIMULATION_SEEDS?.split(',').map(Number) ?? keptSeeds;

    it.each(seeds)('loses, doubles and invents nothing under seed %i', async (seed) => {
      const startedAt = Date.now();
      const { faults, wrong } = await run(seed);
      const [verdict, seconds] = [
        wrong.length === 0 ? 'ok' : 'FAILED',
        Math.round((Date.now() - startedAt) / 1000),
      ];
      process.stdout.write(`${model} seed ${seed}: ${verdict} in ${seconds} s ${JSON.stringify(faults)}\n`);
      for (const complaint of wrong.slice(0, 10)) process.stdout.write(`  ${complaint}\n`);
      expect(wrong.slice(0, 10)).toEqual([]);
    });
  });
}
