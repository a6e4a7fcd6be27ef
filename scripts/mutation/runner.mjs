// A Stryker test runner that keeps the specs loaded, so that a mutant costs milliseconds rather than a start of Jest.
// It gives them Jest's own `expect`, and as much of `describe` and `it` as the specs of libs/lifecycle use.
import { globSync, readFileSync } from 'node:fs';
import { registerHooks } from 'node:module';
import { resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { format } from 'node:util';
import { transformSync } from '@swc/core';
import { expect } from 'expect';
import { swcOptions } from '../swc-options.mjs';

const SPECS = 'libs/lifecycle/src/**/*.spec.ts';
const stryker = (globalThis.__stryker__ ??= {});

/** Each load has a query of its own, so that a mutant in top-level code gets modules that have not run yet. */
function loadTypeScript() {
  const compiled = new Map();
  registerHooks({
    resolve(specifier, context, next) {
      const parent = context.parentURL && new URL(context.parentURL);
      if (!parent?.pathname.endsWith('.ts') || !specifier.startsWith('.')) return next(specifier, context);
      return { url: new URL(specifier.replace(/\.js$/, '.ts') + parent.search, parent).href, shortCircuit: true };
    },
    load(url, context, next) {
      if (!new URL(url).pathname.endsWith('.ts')) return next(url, context);
      const filename = fileURLToPath(url);
      if (!compiled.has(filename)) {
        compiled.set(filename, transformSync(readFileSync(filename, 'utf8'), { ...swcOptions, filename }).code);
      }
      return { format: 'module', source: compiled.get(filename), shortCircuit: true };
    },
  });
}

let loads = 0;

async function loadTests() {
  const tests = [];
  const query = `?load=${++loads}`;
  for (const file of globSync(SPECS).sort()) {
    const titles = [];
    const it = (title, body) => {
      const name = [file, ...titles, title].join(' > ');
      tests.push({ id: String(tests.length), name, fileName: resolve(file), body });
    };
    it.each = (rows) => (title, body) => {
      for (const row of rows.map((each) => (Array.isArray(each) ? each : [each]))) {
        it(format(title, ...row.slice(0, title.split('%').length - 1)), () => body(...row));
      }
    };
    const describe = (title, body) => {
      titles.push(title);
      body();
      titles.pop();
    };
    Object.assign(globalThis, { describe, it, expect });
    await import(pathToFileURL(file).href + query);
  }
  return tests;
}

async function failureOf({ body }) {
  try {
    await body();
    return null;
  } catch (error) {
    return String(error?.message ?? error);
  }
}

class Runner {
  /** Neighbouring mutants die of the same tests, so those that killed last run first. */
  lastKills = new Map();
  kills = 0;

  capabilities() {
    return { reloadEnvironment: true };
  }

  async init() {
    loadTypeScript();
    this.tests = await loadTests();
  }

  async dryRun() {
    const tests = [];
    for (const test of this.tests) {
      const { id, name, fileName } = test;
      const startedAt = performance.now();
      stryker.currentTestId = id;
      // Twice, since a test that cannot be repeated would seem to kill every mutant that it covers.
      const failureMessage = (await failureOf(test)) ?? (await failureOf(test));
      const status = failureMessage === null ? 0 : 1;
      tests.push({ id, name, fileName, status, failureMessage, timeSpentMs: performance.now() - startedAt });
    }
    stryker.currentTestId = undefined;
    return { status: 'complete', tests, mutantCoverage: stryker.mutantCoverage };
  }

  async mutantRun({ activeMutant, mutantActivation, testFilter, hitLimit }) {
    Object.assign(stryker, { activeMutant: activeMutant.id, hitCount: 0, hitLimit });
    let { tests } = this;
    try {
      if (mutantActivation === 'static') tests = await loadTests();
    } catch (error) {
      return { status: 'killed', killedBy: [], failureMessage: `The rules do not load: ${error}`, nrOfTests: 0 };
    }
    const covering = testFilter && new Set(testFilter);
    const rank = ({ id }) => this.lastKills.get(id) ?? 0;
    const queue = tests.filter(({ id }) => covering?.has(id) ?? true).sort((a, b) => rank(b) - rank(a));
    for (const [index, test] of queue.entries()) {
      const failureMessage = await failureOf(test);
      if (stryker.hitCount > hitLimit) return { status: 'timeout', reason: 'The mutant loops' };
      if (failureMessage === null) continue;
      this.lastKills.set(test.id, ++this.kills);
      return { status: 'killed', killedBy: [test.id], failureMessage, nrOfTests: index + 1 };
    }
    return { status: 'survived', nrOfTests: queue.length };
  }
}

export const strykerPlugins = [{ kind: 'TestRunner', name: 'loaded-specs', factory: () => new Runner() }];
