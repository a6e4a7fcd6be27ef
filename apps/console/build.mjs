// Builds the console into dist/console, unless what is there was built from the same sources.
import { createHash } from 'node:crypto';
import { existsSync, globSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import config from './vite.config.js';

process.chdir(fileURLToPath(new URL('../..', import.meta.url)));

const STAMP = 'dist/console/.built-from';
const sources = globSync(['apps/console/**/*.*', 'libs/{client,duration}/src/**/*.ts', 'package-lock.json']).sort();
const hash = createHash('sha256');
for (const file of sources) hash.update(file).update(readFileSync(file));
const fingerprint = hash.digest('hex');

if (!existsSync(STAMP) || readFileSync(STAMP, 'utf8') !== fingerprint) {
  // Under a test runner's NODE_ENV, Vite would bundle React's development build.
  process.env.NODE_ENV = 'production';
  const { build } = await import('vite');
  await build({ ...config, configFile: false, logLevel: 'warn' });
  for (const file of globSync('dist/console/assets/*.{js,css}'))
    writeFileSync(`${file}.gz`, gzipSync(readFileSync(file)));
  writeFileSync(STAMP, fingerprint);
}
