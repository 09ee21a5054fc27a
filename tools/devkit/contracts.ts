import { hash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { Abi, Hex } from 'viem';

export type ContractName =
  | 'Token'
  | 'Batch'
  | 'Disperser'
  | 'DepositAddress'
  | 'Forwarder'
  | 'Vault'
  | 'OddToken'
  | 'Multisig'
  | 'EntryPoint'
  | 'LyingPayee'
  | 'Wrapped'
  | 'Multicall';
type Compiled = Record<ContractName, { abi: Abi; evm: { bytecode: { object: string } } }>;

let compiled: Compiled | undefined;

export function artifact(name: ContractName): { abi: Abi; bytecode: Hex } {
  compiled ??= load();
  return { abi: compiled[name].abi, bytecode: `0x${compiled[name].evm.bytecode.object}` };
}

/** The compiler takes seconds to load, so its output is cached. */
function load(): Compiled {
  const content = readFileSync(join(__dirname, 'contracts.sol'), 'utf8');
  const cache = join(
    __dirname,
    '..',
    '..',
    'node_modules',
    '.cache',
    `contracts-${hash('sha256', content)}.json`,
  );
  if (!existsSync(cache)) {
    const solc = createRequire(__filename)('solc') as { compile: (input: string) => string };
    const settings = {
      evmVersion: 'cancun',
      optimizer: { enabled: true },
      outputSelection: { '*': { '*': ['abi', 'evm.bytecode.object'] } },
    };
    const output = solc.compile(
      JSON.stringify({ language: 'Solidity', sources: { all: { content } }, settings }),
    );
    const { contracts } = JSON.parse(output) as { contracts?: { all: Compiled } };
    if (!contracts) throw new Error(`The contracts do not compile: ${output}`);
    mkdirSync(dirname(cache), { recursive: true });
    writeFileSync(`${cache}.${process.pid}`, JSON.stringify(contracts.all));
    renameSync(`${cache}.${process.pid}`, cache);
  }
  return JSON.parse(readFileSync(cache, 'utf8')) as Compiled;
}
