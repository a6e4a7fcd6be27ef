import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import reactHooks from 'eslint-plugin-react-hooks';
import globals from 'globals';
import tseslint from 'typescript-eslint';
import { noImportCycles } from './scripts/eslint/no-import-cycles.mjs';

/** Each outside system has one library that may talk to it. */
const drivers = {
  gardener: ['@kubernetes/*'],
  store: ['@prisma/*', 'pg'],
  queue: ['bullmq', 'ioredis'],
  cleaner: ['wasmoon'],
  cloud: ['@aws-sdk/*'],
};

const layering = [
  {
    regex: '^(\\.\\./)+((apps|libs)/|[^/.]+/src/)',
    message: 'Import a library as @app/<name>. Nothing imports an app.',
  },
];

function importRules(files, { owns = [], also = [] } = {}) {
  const foreignDrivers = Object.entries(drivers)
    .filter(([owner]) => !owns.includes(owner))
    .map(([owner, group]) => ({ group, message: `Only libs/${owner} may use this.` }));
  return {
    files,
    ignores: ['**/*.spec.ts', '**/testing/**'],
    rules: { 'no-restricted-imports': ['error', { patterns: [...layering, ...foreignDrivers, ...also] }] },
  };
}

const noClock = 'The rules have no clock and no chance: take the value as an argument.';

export default defineConfig(
  { ignores: ['dist', 'coverage', 'reports', 'libs/store/src/generated'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['**/*.{ts,tsx}'],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
      '@typescript-eslint/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
    },
  },
  {
    files: ['**/*.spec.ts', '**/testing/**', 'test/**', 'bench/**'],
    extends: [tseslint.configs.disableTypeChecked],
    rules: { '@typescript-eslint/explicit-function-return-type': 'off', '@typescript-eslint/no-explicit-any': 'off' },
  },
  {
    files: ['{apps,libs}/*/src/**/*.{ts,tsx}'],
    plugins: { shootkeeper: { rules: { 'no-import-cycles': noImportCycles } } },
    rules: { 'shootkeeper/no-import-cycles': 'error' },
  },
  importRules(['apps/**', 'libs/**']),
  ...Object.keys(drivers).map((owner) => importRules([`libs/${owner}/**`], { owns: [owner] })),
  // The dev stack plays the outside world, so it may talk to all of it.
  importRules(['apps/devstack/**'], { owns: Object.keys(drivers) }),
  { files: ['apps/console/src/**/*.{ts,tsx}'], extends: [reactHooks.configs.flat.recommended] },
  importRules(['apps/console/src/**'], {
    also: [
      {
        group: ['node:*', '@app/*', '!@app/client', '!@app/duration'],
        message: 'The console is a client of the REST API alone.',
      },
    ],
  }),
  importRules(['libs/lifecycle/**'], {
    also: [
      {
        group: ['node:*', '!node:util', '@nestjs/*', '@app/*'],
        message: 'The rules are pure: no I/O and no framework.',
      },
    ],
  }),
  {
    files: ['libs/lifecycle/**'],
    rules: {
      'no-restricted-properties': [
        'error',
        { object: 'Date', property: 'now', message: noClock },
        { object: 'Math', property: 'random', message: noClock },
      ],
      'no-restricted-syntax': [
        'error',
        { selector: 'NewExpression[callee.name="Date"][arguments.length=0]', message: noClock },
      ],
    },
  },
);
