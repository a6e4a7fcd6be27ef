// Lets Node run this repository's TypeScript as it stands, aliases included:
//   node --import ./scripts/typescript.mjs bench/some-benchmark.ts
import { existsSync, readFileSync } from 'node:fs';
import { registerHooks } from 'node:module';
import { fileURLToPath } from 'node:url';
import { transformSync } from '@swc/core';
import { swcOptions } from './swc-options.mjs';

function sourceOf(specifier, parentURL) {
  const [, library, folder] = /^@app\/([^/]+)(.*)$/.exec(specifier) ?? [];
  if (library) return new URL(`../libs/${library}/src${folder}/index.ts`, import.meta.url);
  if (specifier.startsWith('.')) return new URL(specifier.replace(/\.js$/, '.ts'), parentURL);
}

registerHooks({
  resolve(specifier, context, next) {
    const source = context.parentURL?.endsWith('.ts') && sourceOf(specifier, context.parentURL);
    return next(source && existsSync(source) ? source.href : specifier, context);
  },
  load(url, context, next) {
    if (!url.endsWith('.ts')) return next(url, context);
    const filename = fileURLToPath(url);
    const { code } = transformSync(readFileSync(filename, 'utf8'), { ...swcOptions, filename, sourceMaps: 'inline' });
    return { format: 'module', source: code, shortCircuit: true };
  },
});
