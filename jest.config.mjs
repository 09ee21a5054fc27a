export default {
  roots: ['<rootDir>/src', '<rootDir>/test'],
  testRegex: '\\.spec\\.ts$',
  testPathIgnorePatterns: [
    process.env.TEST_TOGETHER ? '<rootDir>/test/(contract|e2e)/' : '<rootDir>/test/together/',
  ],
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
  globalSetup: '<rootDir>/test/support/global-setup.ts',
  globalTeardown: '<rootDir>/test/support/global-teardown.ts',
  setupFilesAfterEnv: ['<rootDir>/test/support/cleanup.ts'],
  testEnvironment: '<rootDir>/test/support/compile-once.mjs',
  testSequencer: '<rootDir>/test/support/slow-first.mjs',
  testTimeout: 120_000,
  // Most tests wait on other processes or on the service's timers. A worker uses about half a core.
  maxWorkers: 4,
  // A worker keeps all that it has loaded, and then spends its time collecting garbage.
  workerIdleMemoryLimit: '700MB',
};
