import { execFileSync } from 'node:child_process';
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

/** In a process of its own, because Jest cannot load the rules, which are an ES module. */
function refusedAmong(samples: Sample[]): Sample[] {
  const script = `
    import { Linter } from 'eslint';
    import { borders } from './eslint.borders.mjs';
    const config = [{ files: ['**/*.ts'] }, ...borders];
    const isRefused = ([file, code]) => new Linter().verify(code, config, 'src/' + file).some(({ ruleId }) => ruleId);
    console.log(JSON.stringify(${JSON.stringify(samples)}.filter(isRefused)));`;
  return JSON.parse(
    execFileSync(process.execPath, ['--input-type=module'], { cwd: ROOT, input: script, encoding: 'utf8' }),
  );
}

it('the linter refuses code that crosses a border, and no other', () => {
  expect(refusedAmong([...VIOLATIONS, ...ALLOWED])).toEqual(VIOLATIONS);
});
