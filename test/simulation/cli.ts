import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { parseArgs } from 'node:util';

/** A jest process keeps all that it has loaded, so each takes only some seeds. */
const SEEDS_IN_A_PROCESS = 25;
/** A seed with the coin keeps a core busy. With less than that, its replicas keep losing their short leases. */
const PROCESSES = availableParallelism();

const { values } = parseArgs({
  options: {
    seeds: { type: 'string', default: '20' },
    from: { type: 'string', default: '1' },
    model: { type: 'string', default: 'evm' },
  },
});
const waiting = Array.from({ length: Number(values.seeds) }, (_, index) => Number(values.from) + index);
if (waiting.length === 0)
  throw new Error('Usage: npm run simulate -- [--seeds 200] [--from 1] [--model bitcoin]');
const share = Math.min(SEEDS_IN_A_PROCESS, Math.ceil(waiting.length / PROCESSES));

async function work(): Promise<void> {
  while (waiting.length > 0) {
    const env = {
      ...process.env,
      SIMULATION_MODEL: values.model,
      SIMULATION_SEEDS: waiting.splice(0, share).join(),
    };
    const args = [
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
