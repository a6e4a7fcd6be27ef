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

/** The folders of `test` that have a command of their own, such as `npm run test:faults`. */
const suites = {
  features: ['e2e/tenants', 'e2e/fleet', 'e2e/broker', 'e2e/cleaners', 'events'],
  tools: ['cli', 'devstack', 'garden', 'e2e/manual'],
  faults: ['faults'],
  console: ['console'],
  cloud: ['cloud'],
  deploy: ['deploy'],
  package: ['package'],
};
const withoutServers = ['docs', 'simulation'];
const inTest = (folder) => `<rootDir>/test/${folder}/`;

export default {
  // Only a backstop: tests wait for conditions, and those waits fail sooner and say more.
  testTimeout: 300_000,
  maxConcurrency: 20,
  // End-to-end files mostly wait, so even two cores can run three of them.
  maxWorkers: Math.max(3, Math.floor(availableParallelism() / 2)),
  projects: [
    { ...shared, displayName: 'unit', roots: ['apps', 'libs', 'bench', ...withoutServers.map(inTest)] },
    {
      ...withServers,
      displayName: 'e2e',
      testPathIgnorePatterns: [...withoutServers, ...Object.values(suites).flat()].map(inTest),
    },
    ...Object.entries(suites).map(([displayName, folders]) => ({
      ...withServers,
      displayName,
      testMatch: folders.map((folder) => `${inTest(folder)}**/*.spec.ts`),
    })),
  ],
};
