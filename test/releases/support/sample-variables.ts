import type { Settings } from './release';

/** The recorded variables, with every provider at this URL. */
export function sampleVariables(
  { variables }: Pick<Settings, 'variables'>,
  nodeUrl: string,
): Record<string, string> {
  return Object.fromEntries(
    Object.entries(variables).map(([name, value]) => [name, value.replaceAll('{node}', nodeUrl)]),
  );
}
