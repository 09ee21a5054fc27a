import { existsSync } from 'node:fs';
import type { ChainConfig } from './chain-config';
import { parseChain } from './chain-schema';
import { type ChainsFile, readChainsFile } from './chains-file';
import { Config } from './config';
import { environmentSchema, unknownVariables, type Variables } from './environment';
import { overPreset, PRESETS, presetVariable } from './presets';
import { StartupError } from './startup-error';
import { describeIssues } from './values';

const DEFAULT_CHAINS_FILE = 'asset-sync.yaml';

/** Parses the environment and the chains file, or throws one error that names every mistake in both. */
export function loadConfig(environment: Variables): Config {
  // Compose files and .env templates leave unused settings empty.
  const variables = Object.fromEntries(Object.entries(environment).filter(([, value]) => value !== ''));
  const parsed = environmentSchema.safeParse(variables);
  const mistakes = parsed.success ? [] : describeIssues(parsed.error);
  if (variables.NODE_ENV === 'production' && variables.DATABASE_URL === undefined) {
    mistakes.push('DATABASE_URL: is required in production, because the embedded database does not fsync');
  }

  const path =
    variables.ASSET_SYNC_CONFIG ?? (existsSync(DEFAULT_CHAINS_FILE) ? DEFAULT_CHAINS_FILE : undefined);
  const file = readChainsFile(path, variables, mistakes);
  const chains = parseChains(file, variables, mistakes);

  const known = new Set([...file.usedVariables, ...[...PRESETS.keys()].map(presetVariable)]);
  mistakes.push(...unknownVariables(variables, known).map((name) => `${name}: unknown setting`));

  if (!parsed.success || mistakes.length > 0)
    throw StartupError.listing('The configuration is wrong:', mistakes);
  return new Config(parsed.data, chains);
}

function parseChains(file: ChainsFile, variables: Variables, mistakes: string[]): Map<string, ChainConfig> {
  const entries = new Map(file.chains);
  for (const [id, preset] of PRESETS) {
    const rpc = variables[presetVariable(id)];
    const own = rpc === undefined ? entries.get(id) : { ...entries.get(id), rpc };
    if (own) entries.set(id, overPreset(preset, own));
  }
  const chains = [...entries].flatMap(([id, raw]) => parseChain(id, raw, mistakes) ?? []);
  return new Map(chains.map((chain) => [chain.id, chain]));
}
