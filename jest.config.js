import { availableParallelism } from 'node:os';
import { swcOptions } from './scripts/swc-options.mjs';

const shared = {
  extensionsToTreatAsEsm: ['.ts'],
  moduleNameMapper: { '^@app/([^/]+)(.*)$': '<rootDir>/libs/$1/src$2/index.ts', '^(\\.{1,2}/.*)\\.js$': '$1' },
  transform: { '\\.ts$': ['@swc/jest', swcOptions] },
  testMatch: ['**/*.spec.ts'],
};

const withServers = {
  ...shared,
  roots: ['test'],
  globalSetup: '<rootDir>/test/support/global-setup.mjs',
  globalTeardown: '<rootDir>/test/support/global-teardown.mjs',
};

export default {
  // Only a backstop: tests wait for conditions, and those waits fail sooner and say more.
  testTimeout: 300_000,
  maxConcurrency: 20,
  // End-to-end files mostly wait, so even two cores can run three of them.
  maxWorkers: Math.max(3, Math.floor(availableParallelism() / 2)),
  projects: [
    { ...shared, displayName: 'unit', roots: ['apps', 'libs', 'bench', 'test/docs', 'test/simulation'] },
    {
      ...withServers,
      displayName: 'e2e',
      testPathIgnorePatterns: [
        '<rootDir>/test/faults/',
        '<rootDir>/test/(cloud|console|deploy|docs|package|simulation)/',
      ],
    },
    { ...withServers, displayName: 'faults', testMatch: ['<rootDir>/test/faults/**/*.spec.ts'] },
    { ...withServers, displayName: 'console', testMatch: ['<rootDir>/test/console/**/*.spec.ts'] },
    { ...withServers, displayName: 'cloud', testMatch: ['<rootDir>/test/cloud/**/*.spec.ts'] },
    { ...withServers, displayName: 'deploy', testMatch: ['<rootDir>/test/deploy/**/*.spec.ts'] },
    { ...withServers, displayName: 'package', testMatch: ['<rootDir>/test/package/**/*.spec.ts'] },
  ],
};
