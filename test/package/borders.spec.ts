import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { ROOT } from '../support/repository-files';

type Sample = [file: string, code: string];

const VIOLATIONS: Sample[] = [
  ['domain/a.ts', "import '@nestjs/common'"],
  ['domain/chains/a.ts', "import '../../platform/config'"],
  ['platform/http/a.ts', "import '../../modules/auth'"],
  ['platform/config/a.ts', "import '../database'"],
  ['platform/unlisted/a.ts', "import '../../modules/auth'"],
  ['providers/a.ts', "import '../platform/database'"],
  ['providers/evm/a.ts', "import 'typeorm'"],
  ['providers/bridge/a.ts', "import '../stellar/stellar-node'"],
  ['modules/chains/a.ts', "import '../ledger'"],
  ['modules/ledger/a.ts', "import '../chains/store/chains.repository'"],
  ['modules/ledger/a.ts', "chain.provider === 'stellar'"],
  ['modules/ledger/a.ts', 'tx.query(text)'],
  ['modules/ledger/a.ts', 'queryOne(tx, text)'],
  ['modules/ledger/a.ts', "import { InjectRepository } from '@nestjs/typeorm'"],
  ['modules/ledger/a.ts', "import { DataSource } from 'typeorm'"],
  ['modules/ledger/store/a.ts', "import '../api/transfers.dto'"],
  ['modules/ledger/store/a.ts', 'tx.query(`SELECT FROM chains`)'],
  ['modules/ledger/store/a.ts', 'tx.query(`SELECT FROM\n  chains`)'],
  ['modules/ledger/store/a.ts', 'tx.query(`DELETE FROM transfers USING chains`)'],
  ['modules/ledger/store/a.ts', "leases.claim({ table: 'chains' })"],
  ['modules/ledger/index.ts', "export * from './store/transfer.entity'"],
  ['modules/ledger/index.ts', "export * from '../webhooks'"],
  ['cli/a.ts', 'db.query(text)'],
  ['settings.ts', "import './providers/evm/evm.family'"],
  ['app.module.ts', "import './modules/ledger/store/transfers.repository'"],
];

const ALLOWED: Sample[] = [
  ['modules/ledger/a.ts', "import '../chains'"],
  ['modules/ledger/store/a.ts', 'tx.query(`SELECT FROM transfers`)'],
  ['providers/alchemy/a.ts', "import '../evm/evm.family'"],
  ['app.module.ts', "import './modules/ledger'"],
];

const CYCLES: Sample[] = [
  ['src/a.ts', "import type { B } from './b'"],
  ['src/b.ts', "import { type C } from './folder'"],
  ['src/folder/index.ts', "export type { C } from '../a'"],
  ['console/a.tsx', "import { B } from './b'"],
  ['console/b.tsx', "type B = import('./a').A"],
  ['migrations/a.ts', "export * from './b'"],
  ['migrations/b.ts', "import './a'"],
];

const NO_CYCLES: Sample[] = [
  ['src/uses-a-cycle.ts', "import './a'"],
  ['src/top.ts', "import './left'; import './right'"],
  ['src/left.ts', "import './right'"],
  ['src/right.ts', "import 'top'; // import './top'"],
];

/** Runs in a process of its own, because Jest cannot load the rules, which are ES modules. */
function printedBy(script: string): unknown {
  return JSON.parse(
    execFileSync(process.execPath, ['--input-type=module'], { cwd: ROOT, input: script, encoding: 'utf8' }),
  );
}

function refusedAmong(samples: Sample[]): unknown {
  return printedBy(`
    import { Linter } from 'eslint';
    import { borders } from './eslint.borders.mjs';
    const config = [{ files: ['**/*.ts'] }, ...borders];
    const isRefused = ([file, code]) => new Linter().verify(code, config, 'src/' + file).some(({ ruleId }) => ruleId);
    console.log(JSON.stringify(${JSON.stringify(samples)}.filter(isRefused)));`);
}

/** Writes the files as a project of their own, and gives those in which the project's linter finds a cycle. */
function inCyclesAmong(samples: Sample[]): unknown {
  const cwd = mkdtempSync(join(tmpdir(), 'asset-sync-cycles-'));
  try {
    for (const [file, code] of samples) {
      mkdirSync(dirname(join(cwd, file)), { recursive: true });
      writeFileSync(join(cwd, file), code);
    }
    return printedBy(`
      import { Linter } from 'eslint';
      import ts from 'typescript-eslint';
      import own from './eslint.config.mjs';
      const config = [ts.configs.base, ...own.filter(({ rules }) => rules?.['local/no-cycle'])];
      const linter = new Linter({ cwd: ${JSON.stringify(cwd)} });
      const isRefused = ([file, code]) => linter.verify(code, config, file).some(({ ruleId }) => ruleId);
      console.log(JSON.stringify(${JSON.stringify(samples)}.filter(isRefused)));`);
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

it('the linter refuses code that crosses a border, and no other', () => {
  expect(refusedAmong([...VIOLATIONS, ...ALLOWED])).toEqual(VIOLATIONS);
});

it('the linter refuses files that import each other in a circle, even for types alone, and no others', () => {
  expect(inCyclesAmong([...CYCLES, ...NO_CYCLES])).toEqual(CYCLES);
});
