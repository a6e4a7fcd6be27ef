#!/usr/bin/env node
// Runs on old versions of Node too, so that it can say which one is needed.
import { existsSync, readFileSync } from 'node:fs';

function fail(message) {
  console.error(`shootkeeper: ${message}`);
  process.exit(1);
}

const manifest = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'));
const needed = manifest.engines.node.replace('>=', '');
const [neededMajor, neededMinor] = needed.split('.').map(Number);
const [major, minor] = process.versions.node.split('.').map(Number);
if (major < neededMajor || (major === neededMajor && minor < neededMinor)) {
  fail(`Node ${needed} or newer is needed, and this is ${process.versions.node}.`);
}

const main = new URL('../dist/apps/cli/src/main.js', import.meta.url);
if (!existsSync(main)) fail('It is not built yet. Run `npm ci && npm run build` in its folder.');

import(main.href).then(({ run }) => run(process.argv.slice(2), manifest));
