import { ChainFamilies, type FamilyModule } from '../../src/providers';
import { FAMILY_MODULES } from '../../src/providers/family-modules';
import { loadSettings } from '../../src/settings';
import type { Variables } from '../../tools/devkit/service-process';

/** The families of these modules, without Nest: none of them injects anything. */
export function familiesOf(modules: FamilyModule[] = FAMILY_MODULES): ChainFamilies {
  return new ChainFamilies(modules.map(({ family }) => new family()));
}

export const PRESETS = new Map(familiesOf().all.flatMap(({ presets }) => Object.entries(presets)));

/** What the program would make of these variables: its settings, and its chains. */
export function loadConfig(variables: Variables) {
  const { config, chains } = loadSettings(variables, familiesOf());
  return Object.assign(config, { chains });
}
