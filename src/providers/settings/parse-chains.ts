import { existsSync } from 'node:fs';
import { amountRuleFaults, type ChainConfig } from '../../domain';
import { describeIssues, type Variables } from '../../platform/config';
import type { ChainFamilies } from '../chain-families';
import { readChainsFile } from './chains-file';
import { ConfiguredChains } from './configured-chains';
import { mergeWithPreset, presetVariable } from './presets';

const DEFAULT_CHAINS_FILE = 'asset-sync.yaml';

const DEFAULTS = {
  rpc: [],
  headers: {},
  network: null,
  finality: 1,
  quorum: 1,
  pollInterval: 2000,
  stallAfter: 120_000,
  syncEvery: null,
  reconcileEvery: null,
  rateLimit: null,
  autoWatch: false,
};

/**
 * Reads the chains from the chains file and the presets' variables, and adds every mistake in them to `mistakes`.
 * `knownVariables` are the names that mean something here.
 */
export function parseChains(
  variables: Variables,
  families: ChainFamilies,
  mistakes: string[],
): { chains: ConfiguredChains; knownVariables: Set<string> } {
  const path =
    variables.ASSET_SYNC_CONFIG ?? (existsSync(DEFAULT_CHAINS_FILE) ? DEFAULT_CHAINS_FILE : undefined);
  const { chains: entries, usedVariables: knownVariables } = readChainsFile(path, variables, mistakes);

  for (const { name: provider, presets } of families.all) {
    for (const [id, preset] of Object.entries(presets)) {
      knownVariables.add(presetVariable(id));
      const rpc = variables[presetVariable(id)];
      const own = rpc === undefined ? entries.get(id) : { ...entries.get(id), rpc };
      if (own) entries.set(id, { provider, ...mergeWithPreset(preset, own) });
    }
  }
  const chains = [...entries].flatMap(([id, raw]) => parseChain(id, raw, families, mistakes) ?? []);
  return { chains: new ConfiguredChains(chains.map((chain) => [chain.id, chain])), knownVariables };
}

function parseChain(
  id: string,
  { provider, ...raw }: Record<string, unknown>,
  families: ChainFamilies,
  mistakes: string[],
): ChainConfig | null {
  if (!/^[A-Za-z0-9][\w.-]{0,63}$/.test(id)) {
    mistakes.push(`chains.${id}: a chain's id must be up to 64 letters, digits, ., _ or -`);
  }
  const family = families.find(provider);
  if (!family) {
    const names = families.all.map(({ name }) => name).join(', ');
    mistakes.push(`chains.${id}.provider: must be one of ${names}, as ${id} is no preset`);
    return null;
  }
  const parsed = family.settingsSchema(raw).safeParse(raw);
  if (!parsed.success) {
    mistakes.push(...describeIssues(parsed.error, ['chains', id]));
    return null;
  }
  const fault = family.assetListFault?.(
    parsed.data.assets.filter(({ enabled }) => enabled),
    { network: null, ...parsed.data },
  );
  if (fault !== undefined) mistakes.push(`chains.${id}.assets: ${fault}`);
  for (const asset of parsed.data.assets)
    for (const { field, message } of amountRuleFaults(asset))
      mistakes.push(`chains.${id}.assets.${asset.symbol}.${field}: ${message}`);
  for (const named of parsed.data.feeAssets ?? [])
    if (!parsed.data.assets.some(({ symbol }) => symbol.toLowerCase() === named.toLowerCase()))
      mistakes.push(`chains.${id}.feeAssets: ${named} is not one of the chain's assets`);

  const { quorum = 1, rpc = [] } = parsed.data;
  if (quorum > 1 && quorum > rpc.length)
    mistakes.push(`chains.${id}.quorum: must be at most the number of endpoints, ${rpc.length}`);
  else if (quorum > 1 && new Set(rpc).size < rpc.length)
    mistakes.push(`chains.${id}.rpc: lists an endpoint twice, which would count twice for the quorum`);

  const { name, traits } = family;
  const { pollInterval, stallAfter, syncEvery, reconcileEvery, ...rest } = {
    ...DEFAULTS,
    required: traits.requiredByDefault,
    ...parsed.data,
  };
  return {
    id,
    provider: name,
    traits,
    ...rest,
    pollIntervalMs: pollInterval,
    stallAfterMs: stallAfter,
    syncEveryMs: syncEvery,
    reconcileEveryMs: reconcileEvery,
  };
}
