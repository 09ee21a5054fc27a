import { type Config, parseConfig, StartupError, unknownVariables, type Variables } from './platform/config';
import { type ChainFamilies, type ConfiguredChains, parseChains } from './providers';

export interface Settings {
  config: Config;
  chains: ConfiguredChains;
}

/** Parses the environment and the chains file, or throws one error that names every mistake in both. */
export function loadSettings(environment: Variables, families: ChainFamilies): Settings {
  // Compose files and .env templates leave unused settings empty.
  const variables = Object.fromEntries(Object.entries(environment).filter(([, value]) => value !== ''));
  const mistakes: string[] = [];
  const config = parseConfig(variables, mistakes);
  const { chains, knownVariables } = parseChains(variables, families, mistakes);
  mistakes.push(...unknownVariables(variables, knownVariables).map((name) => `${name}: unknown setting`));
  if (!config || mistakes.length > 0) throw StartupError.listing('The configuration is wrong:', mistakes);
  return { config, chains };
}
