// The borders between the parts of src/, as docs/architecture.md describes them.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Lowest first. Each may import only those before it, and only through their index.ts. */
const PLATFORM = ['config', 'database', 'jobs', 'http', 'metrics'];
const MODULES = [
  'audit',
  'auth',
  'console',
  'events',
  'chains',
  'accounts',
  'watched-transactions',
  'ledger',
  'withdrawals',
  'deposits',
  'balances',
  'explanations',
  'feed',
  'sync-runs',
  'reconciliations',
  'follower',
  'registration',
  'assets',
  'webhooks',
  'erasure',
  'health',
  'startup',
  'scheduler',
];

const SOURCE = join(import.meta.dirname, 'src');
const filesIn = (folder) => readdirSync(join(SOURCE, folder), { recursive: true });

const unlisted = readdirSync(join(SOURCE, 'modules')).find((name) => !MODULES.includes(name));
if (unlisted) throw new Error(`Give the module ${unlisted} its place in eslint.borders.mjs.`);

/** A family is a folder of providers/ that has a file of this name. */
const FAMILIES = filesIn('providers').flatMap((path) => /^([\w-]+).\1\.family\.ts$/.exec(path)?.[1] ?? []);
/** Families that build on another. */
const BASE_FAMILIES = { alchemy: 'evm' };
/** Libraries that only one family may import. */
const FAMILY_LIBRARIES = {
  stellar: { regex: '^@stellar/' },
  solana: { regex: '^@solana/' },
  evm: { regex: '^viem', allowImportNames: ['formatUnits'] },
};

/** A table belongs to the module that has its entity. */
function tablesOf(module) {
  return filesIn(`modules/${module}`)
    .filter((path) => path.endsWith('.entity.ts'))
    .map((path) => /@Entity\('(\w+)'\)/.exec(readFileSync(join(SOURCE, 'modules', module, path), 'utf8'))[1]);
}

const anyOf = (names) => `(${names.join('|')})`;
const UP = '^(\\.\\./)+';

const throughIndex = {
  regex: `${UP}(domain|providers|(platform/)?${anyOf(PLATFORM)}|(modules/)?${anyOf(MODULES)})/`,
  message: 'Import it through its index.ts.',
};

function noImportOf(folders, message) {
  return { regex: `${UP}${anyOf(folders)}(/|$)`, message };
}

function noOtherFamily(own) {
  const others = FAMILIES.filter((name) => name !== own && name !== BASE_FAMILIES[own]);
  const message = "Nothing outside a family's folder may name it. Ask for a trait or a capability.";
  return {
    imports: [
      { regex: `/${anyOf(others)}/`, message },
      ...others.flatMap((name) => (FAMILY_LIBRARIES[name] ? { ...FAMILY_LIBRARIES[name], message } : [])),
    ],
    syntax: [
      {
        selector: `:matches(BinaryExpression, SwitchCase, CallExpression, ArrayExpression) > Literal[value=/^${anyOf(others)}$/]`,
        message,
      },
    ],
  };
}

function noOtherTables(own) {
  const others = MODULES.filter((name) => name !== own).flatMap(tablesOf);
  const sql = `/(FROM|JOIN|INTO|UPDATE|USING)\\s+${anyOf(others)}\\b/`;
  const message = 'That table belongs to another module. Call its service, or join a view that it exports.';
  return {
    syntax: [
      { selector: `:matches(TemplateElement[value.raw=${sql}], Literal[value=${sql}])`, message },
      { selector: `Property[key.name='table'] > Literal[value=/^${anyOf(others)}$/]`, message },
    ],
  };
}

const inStore = "Statements belong in the module's store/.";
const noSql = {
  imports: [
    { regex: '^(typeorm|pg)(/|$)', message: inStore },
    { regex: '^@nestjs/typeorm$', allowImportNames: ['TypeOrmModule'], message: inStore },
  ],
  syntax: [
    {
      selector: 'CallExpression[callee.property.name=/^(query|orm)$/]',
      message: inStore,
    },
    { selector: "CallExpression[callee.name='queryOne']", message: inStore },
  ],
};

/** A later entry replaces the rules of an earlier one for the same file, so each lists all of its limits. */
function border(files, ...limits) {
  const paths = [
    { name: '@nestjs/common', importNames: ['forwardRef'], message: 'Break the cycle instead.' },
  ];
  return {
    files: [`src/${files}`],
    ignores: ['**/*.spec.ts'],
    rules: {
      'no-restricted-imports': ['error', { paths, patterns: limits.flatMap(({ imports = [] }) => imports) }],
      'no-restricted-syntax': ['error', ...limits.flatMap(({ syntax = [] }) => syntax)],
    },
  };
}

/** `outside` is the start of a path that leaves the domain from these files. */
const domainBorder = (files, outside) =>
  border(files, noOtherFamily(), {
    imports: [
      {
        regex: `^(${outside}|@nestjs/|typeorm|pg$|fastify|undici|class-|node:http)`,
        message: 'The domain knows no other part, and no Nest, HTTP or SQL.',
      },
    ],
  });
const domain = [domainBorder('domain/*', '\\.\\./'), domainBorder('domain/*/**', '\\.\\./\\.\\./')];

const belowProviders = noImportOf(
  ['modules', 'providers', 'cli'],
  'The platform knows no feature and no chain.',
);

const unlistedPlatform = border('platform/**', noOtherFamily(), noOtherTables(), {
  imports: [throughIndex, belowProviders],
});

const platform = PLATFORM.map((name, level) =>
  border(`platform/${name}/**`, noOtherFamily(), noOtherTables(), {
    imports: [
      throughIndex,
      belowProviders,
      noImportOf(
        PLATFORM.slice(level + 1),
        `${name} may import only the parts listed before it in eslint.borders.mjs.`,
      ),
    ],
  }),
);

const belowModules = {
  imports: [
    throughIndex,
    noImportOf(['modules', 'cli', 'platform/database'], 'Providers know no feature and no database.'),
    { regex: '^(@nestjs/typeorm|typeorm|pg)(/|$)', message: 'Providers know no database.' },
  ],
};
const providers = [
  border('providers/**', belowModules, noOtherFamily()),
  border('providers/family-modules.ts', belowModules),
  ...FAMILIES.map((name) => border(`providers/${name}/**`, belowModules, noOtherFamily(name))),
];

const noDtos = {
  imports: [{ regex: '/api/|\\.dto$|platform/http$', message: 'A store knows nothing of the API.' }],
};
const noStoreExports = {
  imports: [
    {
      regex: '\\.(repository|entity)$',
      allowTypeImports: true,
      message: 'Export a service, and keep the store private.',
    },
  ],
};
const modules = MODULES.flatMap((name, level) => {
  const order = noImportOf(
    [...MODULES.slice(level + 1), 'cli'],
    `${name} may import only the modules listed before it in eslint.borders.mjs.`,
  );
  const common = [{ imports: [throughIndex, order] }, noOtherFamily(), noOtherTables(name)];
  return [
    border(`modules/${name}/**`, ...common, noSql),
    border(`modules/${name}/store/**`, ...common, noDtos),
    border(`modules/${name}/index.ts`, ...common, noStoreExports),
  ];
});

const cli = border('cli/**', noOtherFamily(), noSql, {
  imports: [{ ...throughIndex, regex: `${throughIndex.regex}(?!family-modules$)` }],
});

const topLevel = border('*.ts', noOtherFamily(), noSql, {
  imports: [{ ...throughIndex, regex: throughIndex.regex.replace(UP, '^\\./') }],
});

export const borders = [topLevel, ...domain, unlistedPlatform, ...platform, ...providers, ...modules, cli];
