import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { parseArgs } from 'node:util';

/** A seed's number picks its model, so that it can be repeated by that number alone. */
const TURNS = ['bitcoin', 'evm', 'tron', 'evm', 'solana', 'evm'];
/** A jest process keeps all that it has loaded, so each takes only some seeds. */
const SEEDS_IN_A_PROCESS = 25;
/** A seed uses about two thirds of a core. With much less, its replicas keep losing their short leases. */
const PROCESSES = Math.floor(availableParallelism() * 1.5);

const { values } = parseArgs({
  options: {
    seeds: { type: 'string', default: '20' },
    from: { type: 'string', default: '1' },
    model: { type: 'string' },
  },
});
const waiting = Array.from({ length: Number(values.seeds) }, (_, index) => Number(values.from) + index).map(
  (seed) => `${values.model ?? TURNS[seed % TURNS.length]} ${seed}`,
);
if (waiting.length === 0 || !TURNS.includes(values.model ?? 'evm'))
  throw new Error('Usage: npm run simulate -- [--seeds 200] [--from 1] [--model evm|bitcoin|tron|solana]');
// Shares are equal and come in whole rounds, so that no core idles at the end.
const rounds = Math.ceil(waiting.length / PROCESSES / SEEDS_IN_A_PROCESS);
const share = Math.ceil(waiting.length / PROCESSES / rounds);

async function work(): Promise<void> {
  while (waiting.length > 0) {
    const env = { ...process.env, SIMULATION_SEEDS: waiting.splice(0, share).join() };
    const args = [
      // Jest runs one file in its own process, which lacks the larger young heap that its workers get.
      '--max-semi-space-size=64',
      createRequire(__filename).resolve('jest/bin/jest'),
      '--config',
      'jest.slow.config.mjs',
      'test/simulation/seeds',
    ];
    const [code] = await once(spawn(process.execPath, args, { env, stdio: 'inherit' }), 'exit');
    if (code !== 0) process.exitCode = 1;
  }
}

void Promise.all(Array.from({ length: PROCESSES }, work)).then(() => {
  console.log(process.exitCode ? 'Some seeds FAILED.' : `All ${values.seeds} seeds passed.`);
});
