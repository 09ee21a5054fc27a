import { readFileSync } from 'node:fs';
import { LineCounter, parseDocument, visit } from 'yaml';
import type { Variables } from '../../platform/config';
import { isMapping } from './presets';

interface ChainsFile {
  /** Each chain's keys, not yet validated, with `${VARIABLES}` filled in. */
  chains: Map<string, Record<string, unknown>>;
  usedVariables: Set<string>;
}

/** Reads the YAML file at `path`, if there is a path, and adds its mistakes to `mistakes`. */
export function readChainsFile(
  path: string | undefined,
  variables: Variables,
  mistakes: string[],
): ChainsFile {
  const file: ChainsFile = { chains: new Map(), usedVariables: new Set() };
  if (path === undefined) return file;

  const fillIn = (reference: string, name: string): string => {
    file.usedVariables.add(name);
    if (variables[name] === undefined) mistakes.push(`${path}: ${reference} is not set in the environment`);
    return variables[name] ?? reference;
  };
  let root: unknown;
  try {
    root = parseYaml(readFileSync(path, 'utf8'), (text) => text.replace(/\$\{(\w+)\}/g, fillIn));
  } catch (error) {
    mistakes.push(`${path}: ${(error as Error).message}`);
    return file;
  }

  const { chains, ...others } = mappingAt(path, root, mistakes);
  mistakes.push(...Object.keys(others).map((key) => `${key}: unknown key in ${path}`));
  for (const [id, chain] of Object.entries(mappingAt('chains', chains, mistakes))) {
    file.chains.set(id, mappingAt(`chains.${id}`, chain, mistakes));
  }
  return file;
}

function parseYaml(source: string, expand: (text: string) => string): unknown {
  const lineCounter = new LineCounter();
  // Failsafe keeps an unquoted 0x… address as text. Pretty errors would quote lines that contain keys.
  const document = parseDocument(source, {
    schema: 'failsafe',
    merge: true,
    prettyErrors: false,
    lineCounter,
  });
  const faults = document.errors.map(
    ({ code, pos }) =>
      `${code.toLowerCase().replaceAll('_', ' ')} on line ${lineCounter.linePos(pos[0]).line}`,
  );
  if (faults.length > 0) throw new Error(`is not valid YAML: ${faults.join(', ')}`);
  visit(document, {
    Scalar: (_key, node) => {
      if (typeof node.value === 'string') node.value = expand(node.value);
    },
  });
  return document.toJS();
}

function mappingAt(where: string, value: unknown, mistakes: string[]): Record<string, unknown> {
  if (isMapping(value)) return value;
  if (value) mistakes.push(`${where}: must be a mapping of keys to values`);
  return {};
}
