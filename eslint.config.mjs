import js from '@eslint/js';
import { createTypeScriptImportResolver } from 'eslint-import-resolver-typescript';
import { importX } from 'eslint-plugin-import-x';
import { defineConfig } from 'eslint/config';
import ts from 'typescript-eslint';

/** Lowest first. A module may import only the ones before it, and only through their index.ts. */
const MODULES = [
  'config',
  'database',
  'http',
  'leasing',
  'metrics',
  'auth',
  'outbox',
  'chains',
  'providers',
  'transfers',
  'sync-runs',
  'accounts',
  'follower',
  'watched-transactions',
  'webhooks',
  'health',
  'scheduler',
  'cli',
];

const borders = MODULES.map((name, level) => ({
  files: [`src/${name}/**/*.ts`],
  rules: {
    'no-restricted-imports': [
      'error',
      {
        paths: [{ name: '@nestjs/common', importNames: ['forwardRef'], message: 'Break the cycle instead.' }],
        patterns: [
          { regex: `^(\\.\\./)+(${MODULES.join('|')})/`, message: 'Import a module through its index.ts.' },
          {
            regex: `^(\\.\\./)+(${MODULES.slice(level).join('|')})$`,
            message: `${name} may import only the modules listed before it in eslint.config.mjs.`,
          },
        ],
      },
    ],
  },
}));

export default defineConfig(
  { ignores: ['dist/', 'coverage/', '.asset-sync/', '**/node_modules/'] },
  js.configs.recommended,
  {
    files: ['**/*.{ts,tsx}'],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/no-extraneous-class': ['error', { allowWithDecorator: true }],
      // DTOs are classes only to carry decorators. They have no methods, and plain objects stand for them.
      '@typescript-eslint/no-unsafe-class-instance-assignment': 'off',
      '@typescript-eslint/no-misused-spread': [
        'error',
        { allow: ['RegisterAddressDto', 'AttemptDto', 'ChainDto', 'TransferDto', 'WebhookDto'] },
      ],
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },
  {
    files: ['{src,migrations,console}/**/*.{ts,tsx}'],
    ignores: ['**/*.spec.ts'],
    plugins: { 'import-x': importX },
    settings: {
      'import-x/extensions': ['.ts', '.tsx'],
      'import-x/resolver-next': [createTypeScriptImportResolver()],
    },
    rules: {
      'import-x/no-cycle': ['error', { ignoreExternal: true }],
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  borders,
  {
    // These read the service's JSON answers, which carry no types.
    files: ['{test,bench}/**/*.ts', '**/*.spec.ts'],
    rules: {
      '@typescript-eslint/no-explicit-any': 'off',
      '@typescript-eslint/no-non-null-assertion': 'off',
      '@typescript-eslint/no-unsafe-argument': 'off',
      '@typescript-eslint/no-unsafe-assignment': 'off',
      '@typescript-eslint/no-unsafe-call': 'off',
      '@typescript-eslint/no-unsafe-member-access': 'off',
      '@typescript-eslint/no-unsafe-return': 'off',
      '@typescript-eslint/restrict-template-expressions': 'off',
    },
  },
  {
    files: ['**/*.mjs'],
    languageOptions: {
      globals: { console: 'readonly', fetch: 'readonly', process: 'readonly', setImmediate: 'readonly' },
    },
  },
  { files: ['**/*.js'], languageOptions: { sourceType: 'commonjs' } },
);
