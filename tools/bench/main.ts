import { writeFileSync } from 'node:fs';
import { arch, availableParallelism, totalmem } from 'node:os';
import { parseArgs } from 'node:util';
import { bulk, pass } from './addresses';
import { balances } from './balances';
import { behind } from './behind';
import { bitcoin } from './bitcoin';
import { beside, busy, crowded, long, untimed } from './busy-token';
import { calls } from './calls';
import { changes } from './changes';
import { idle } from './idle';
import { importFile } from './import';
import { Lab } from './lab';
import { lists } from './lists';
import { get } from './reads';
import { reconciliation } from './reconciliation';
import { barChart, type Measure, meets, table } from './report';
import { dense } from './rescans';
import { solana } from './solana';
import { tron } from './tron';
import { delivery, latency } from './webhooks';
import { withdrawals } from './withdrawals';
import { writes } from './writes';

const PARTS = new Map(
  Object.entries({
    busy,
    untimed,
    beside,
    crowded,
    long,
    dense,
    behind,
    calls,
    idle,
    latency,
    delivery,
    get,
    lists,
    changes,
    writes,
    withdrawals,
    pass,
    bulk,
    import: importFile,
    balances,
    reconciliation,
    bitcoin,
    tron,
    solana,
  }),
);

async function main(): Promise<boolean> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { chart: { type: 'string' } },
  });
  if (positionals.some((name) => !PARTS.has(name)))
    throw new Error(`The parts are ${[...PARTS.keys()].join(', ')}.`);
  const measures: Measure[] = [];
  for (const [name, part] of PARTS) {
    if (positionals.length > 0 && !positionals.includes(name)) continue;
    console.error(name);
    const lab = await Lab.open();
    measures.push(...(await part(lab).finally(() => lab.close())));
  }

  console.log(
    `\n${table(measures)}\n\n${availableParallelism()} ${arch()} cores, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}`,
  );
  const rates = measures.find(({ chart }) => chart)?.chart;
  if (values.chart && rates) writeFileSync(values.chart, barChart(rates));
  return measures.every((measure) => meets(measure, measure.must));
}

main().then(
  (passed) => process.exit(passed ? 0 : 1),
  (error: unknown) => {
    console.error(error);
    process.exit(1);
  },
);
