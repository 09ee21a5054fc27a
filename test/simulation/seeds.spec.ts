import { describeOnPostgres } from '../support/database';
import { bitcoinModel } from './bitcoin/model';
import { simulateModel } from './common/simulate-model';
import { type Outcome, simulate } from './simulation';
import { solanaModel } from './solana/model';
import { tronModel } from './tron/model';

const MODELS: Record<string, (seed: number) => Promise<Outcome>> = {
  evm: simulate,
  bitcoin: (seed) => simulateModel(bitcoinModel, seed),
  tron: (seed) => simulateModel(tronModel, seed),
  solana: (seed) => simulateModel(solanaModel, seed),
};

/** Add any seed that finds a fault. */
const KEPT_SEEDS = [
  // Seed 1 restores from a dump.
  ...['evm 1', 'evm 3', 'evm 9'],
  'bitcoin 1',
  // Seed 8 has a liar beside one sound endpoint. Seed 9 has two faulty endpoints, and a quorum of 2.
  ...['tron 8', 'tron 9', 'solana 8', 'solana 9'],
];

describeOnPostgres('the simulation', () => {
  const seeds = (process.env.SIMULATION_SEEDS?.split(',') ?? KEPT_SEEDS).map((each) => each.split(' '));

  it.each(seeds)('loses, doubles and invents nothing on the %s model under seed %s', async (model, seed) => {
    const startedAt = Date.now();
    const { faults, wrong } = await MODELS[model]!(Number(seed));
    const [verdict, seconds] = [
      wrong.length === 0 ? 'ok' : 'FAILED',
      Math.round((Date.now() - startedAt) / 1000),
    ];
    process.stdout.write(`${model} seed ${seed}: ${verdict} in ${seconds} s ${JSON.stringify(faults)}\n`);
    for (const complaint of wrong.slice(0, 10)) process.stdout.write(`  ${complaint}\n`);
    expect(wrong.slice(0, 10)).toEqual([]);
  });
});
