import { Counter } from 'prom-client';
import type { ChainConfig } from '../../src/domain';
import { type Adapter, Adapters, type ChainFamily } from '../../src/providers';
import { FAMILY_MODULES } from '../../src/providers/family-modules';
import { loadSettings, type Settings } from '../../src/settings';
import { type Variables, writeChains } from '../../tools/devkit/service-process';
import type { TestedAdapter } from '../support/adapter-setup';
import { cleanUpAfterSuite, onCleanup } from '../support/cleanup';
import { testDirectory } from '../support/database';
import { familiesOf } from '../support/families';
import { TOY_MODULES } from '../support/toy/toy-setup';
import { shortenWaits } from '../support/short-waits';
import type { Provider, Subject } from './subject';
import { SUBJECTS } from './subjects';

export interface FamilyUnderTest {
  name: string;
  family: ChainFamily;
  subject: Subject;
  /** Shows which capabilities the family has. It has no endpoints, so it cannot be used. */
  capabilities: Adapter;
}

export interface Connection {
  adapter: TestedAdapter;
  chain: ChainConfig;
}

const families = familiesOf([...FAMILY_MODULES, ...TOY_MODULES]);

/** Every family of the product, and the toys. A spec picks from them by traits and capabilities, never by name. */
export const FAMILIES = families.all.map((family): FamilyUnderTest => {
  const { name } = family;
  const subject = SUBJECTS[name];
  if (!subject) {
    throw new Error(
      `The ${name} family has no test subject. Add test/contract/subjects/${name}.ts, which exports a Subject, and list it in index.ts there.`,
    );
  }
  const { chains } = load({ example: { provider: name, ...subject.settings } });
  return { name, family, subject, capabilities: family.createAdapter(chains.get('example')!, () => []) };
});

export const FOLLOWED_FAMILIES = FAMILIES.filter(({ family }) => family.traits.source === 'blocks');

/** Parses a chains file with these entries, as the program does. */
export function load(chains: object, variables: Variables = {}): Settings {
  return loadSettings({ ASSET_SYNC_CONFIG: writeChains(testDirectory(), chains), ...variables }, families);
}

/** A new adapter for this entry of the chains file, so that no test inherits what another's has learnt. */
export function connect(entry: object, variables: Variables = {}): Connection {
  const { config, chains } = load({ chain: entry }, variables);
  const calls = new Counter({
    name: 'calls',
    help: 'Unread.',
    labelNames: ['chain', 'endpoint', 'method', 'result'],
    registers: [],
  });
  shortenWaits();
  const adapters = new Adapters(config, calls, chains, families);
  onCleanup(() => adapters.onApplicationShutdown());
  return { adapter: adapters.of('chain') as unknown as TestedAdapter, chain: chains.get('chain')! };
}

/** Runs the family's provider for the tests of the enclosing `describe`. The object is filled before the first. */
export function useProvider({ name, subject, capabilities }: FamilyUnderTest): Required<Provider> {
  const provider = {} as Required<Provider>;
  cleanUpAfterSuite();
  beforeAll(async () => {
    if (!subject.startProvider) throw new Error(`The subject of ${name} needs startProvider.`);
    const running = await subject.startProvider();
    if (capabilities.source === 'blocks' && !running.blocks)
      throw new Error(`The provider of ${name} needs blocks.`);
    Object.assign(provider, running);
  });
  afterEach(() => {
    provider.server.onRequest = () => undefined;
  });
  return provider;
}
