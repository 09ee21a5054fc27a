/** `npm run test:slow` runs these, and `npm test` all others. */
export const SLOW = [
  ...['cli', 'console', 'database', 'deploy', 'docs', 'health', 'plans', 'replicas'].map(
    (name) => `e2e/${name}`,
  ),
  'simulation',
  'releases',
].map((folder) => `<rootDir>/test/${folder}/`);

export default {
  roots: ['<rootDir>/src', '<rootDir>/test'],
  testPathIgnorePatterns: SLOW,
  testRegex: '\\.spec\\.ts$',
  transform: {
    '\\.ts$': [
      '@swc/jest',
      {
        jsc: {
          target: 'es2023',
          parser: { syntax: 'typescript', decorators: true },
          transform: { legacyDecorator: true, decoratorMetadata: true, useDefineForClassFields: false },
        },
      },
    ],
  },
  setupFilesAfterEnv: ['<rootDir>/test/support/each-file.ts'],
  runtime: '<rootDir>/test/support/load-once.mjs',
  globalSetup: '<rootDir>/test/support/global-setup.ts',
  globalTeardown: '<rootDir>/test/support/global-teardown.ts',
  testSequencer: '<rootDir>/test/support/slow-first.mjs',
  testTimeout: 120_000,
  // On a full machine a worker takes more than the default half second to end.
  workerGracefulExitTimeout: 5000,
  // Most tests wait on other processes or on the service's timers. A worker uses less than half a core.
  maxWorkers: 5,
};
