import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ModelChain } from '../../support/model-chain';
import { ModelNode } from '../../support/model-node';
import { read, ROOT } from '../../support/repository-files';
import type { Settings } from '../support/release';
import { sampleVariables } from '../support/sample-variables';
import type { Program } from './program';
import { SAMPLE_CHAINS, VARIABLES } from './sample-settings';

/** They have no sample, because each test sets them for itself. */
const SET_BY_TESTS = ['DATABASE_URL', 'ASSET_SYNC_CONFIG'];

/** Starts the release with a sample of every setting that its manual lists, and keeps its OpenAPI document too. */
export async function recordSettings(program: Program): Promise<{ settings: Settings; openApi: object }> {
  const pages = [
    'configuration.md',
    ...readdirSync(join(ROOT, 'docs/chains')).map((name) => `chains/${name}`),
  ];
  const manual = pages.map((page) => read(`docs/${page}`)).join('\n\n');
  const sampledKeys = Object.values(SAMPLE_CHAINS)
    .flatMap((chain) => [chain, ...Object.values<object>(chain.assets)])
    .flatMap((chainOrAsset) => Object.keys(chainOrAsset));
  const unsampled = [
    ...namesInTables(manual, 'Variable').filter(
      (name) => !(name in VARIABLES) && !SET_BY_TESTS.includes(name),
    ),
    ...namesInTables(manual, 'Key').filter((key) => !sampledKeys.includes(key)),
  ];
  if (unsampled.length > 0) throw new Error(`sample-settings.ts lacks ${unsampled.join(', ')}.`);

  const variables: Record<string, string> = { ...VARIABLES };
  for (const preset of namesInTables(manual, 'Preset')) {
    variables[`ASSET_SYNC_RPC_${preset.toUpperCase().replaceAll('-', '_')}`] = '{node}/a,{node}/b';
  }
  const node = await new ModelNode(new ModelChain()).listen();
  node.onRequest = () => ({ status: 503 });
  const replica = await program.with(sampleVariables({ variables }, node.url)).serve(SAMPLE_CHAINS);
  const api = replica.as({
    username: VARIABLES.ASSET_SYNC_ADMIN_USERNAME,
    password: VARIABLES.ASSET_SYNC_ADMIN_PASSWORD,
  });
  const listed = (await api.all('chains')).map(({ id, provider, assets }) => ({ id, provider, assets }));
  const openApi = await api.get('/openapi.json');
  await replica.child.stop();
  await node.stop();
  return { settings: { variables, chains: SAMPLE_CHAINS, listed }, openApi };
}

/** The names in the first column of the Markdown tables that have this heading there. */
function namesInTables(markdown: string, heading: string): string[] {
  const names = markdown
    .split('\n\n')
    .filter((block) => block.startsWith(`| ${heading} `))
    .flatMap((table) => table.split('\n'))
    .flatMap((row) => [...(row.split('|')[1] ?? '').matchAll(/`([^`]+)`/g)].map((match) => match[1]!));
  if (names.length === 0) throw new Error(`The docs have no table that starts with the column "${heading}".`);
  return names;
}
