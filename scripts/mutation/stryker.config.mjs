// Paths are relative to the repository's root, where `npm run mutation` starts Stryker.
export default {
  mutate: ['libs/lifecycle/src/**/*.ts', '!**/*.spec.ts', '!**/testing/**'],
  ignorePatterns: ['/*', '!/package.json', '!/libs', '/libs/*', '!/libs/lifecycle'],
  plugins: ['./scripts/mutation/runner.mjs'],
  testRunner: 'loaded-specs',
  coverageAnalysis: 'perTest',
  disableTypeChecks: false,
  tempDirName: 'reports/mutation/sandboxes',
  // Each reload leaves its modules in memory.
  maxTestRunnerReuse: 1000,
  // A timeout counts as a kill, so a busy machine must not cause one.
  timeoutMS: 60_000,
  concurrency: 1,
  reporters: ['progress-append-only', 'clear-text', 'html', 'json'],
  clearTextReporter: { reportTests: false, reportMutants: false },
  thresholds: { high: 95, low: 90, break: 90 },
};
