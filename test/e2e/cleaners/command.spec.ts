import { execFile } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { stringify } from 'yaml';
import { BUILT_IN_CLEANERS } from '@app/cleaner';
import { aManifest, aPod } from '../../../libs/cleaner/src/testing/builders.js';
import { scratchDir } from '../../support/index.js';

async function cleanerTest(files: Record<string, string>, ...flags: string[]) {
  const cwd = await scratchDir();
  for (const [name, text] of Object.entries(files)) await writeFile(join(cwd, name), text);
  const args = [resolve('bin/shootkeeper.mjs'), 'cleaner', 'test', ...Object.keys(files), ...flags];
  return promisify(execFile)(process.execPath, args, { cwd, env: { TZ: 'Pacific/Auckland' } }).catch(
    (failure) => failure,
  );
}

it.concurrent('prints matches and their transforms as JSON, from Lists and files as Windows saves them', async () => {
  const transform = 'function transform() print("seen") obj.spec = { n = 6 / 2 } return { resource = obj } end';
  const anywhere = aPod('b', { namespace: undefined });
  const { stdout, stderr } = await cleanerTest(
    {
      'cleaner.yaml': stringify(aManifest({ namespace: 'default', version: 'v2' }, { action: 'Transform', transform })),
      'one.yaml': `\uFEFF${stringify(aPod('a'))}---\n${stringify(aPod('c', { namespace: 'other' }))}`.replaceAll(
        '\n',
        '\r\n',
      ),
      'two.json': JSON.stringify({ apiVersion: 'v1', kind: 'List', items: [anywhere] }),
    },
    '-o',
    'json',
  );
  expect(JSON.parse(stdout).matches).toEqual([
    { apiVersion: 'v1', kind: 'Pod', namespace: 'default', name: 'a', transformed: { ...aPod('a'), spec: { n: 3 } } },
    { apiVersion: 'v1', kind: 'Pod', namespace: '', name: 'b', transformed: { ...anywhere, spec: { n: 3 } } },
  ]);
  expect(stderr).toBe('seen\nseen\n');
});

it.concurrent('prints a table, and handles a negative stored grace period in any time zone', async () => {
  const since = (minutes: number) => ({
    deletionTimestamp: new Date(Date.now() - minutes * 60_000).toISOString(),
    deletionGracePeriodSeconds: -1,
  });
  const { stdout } = await cleanerTest({
    'cleaner.yaml': stringify(BUILT_IN_CLEANERS.get('terminating-pods')),
    'pods.yaml': stringify([aPod('old', since(6)), aPod('new', since(1))]),
  });
  expect(stdout).toMatch(
    /^KIND {2}NAMESPACE {2}NAME {2}MESSAGE\nPod {3}default {4}old {3}Terminating for \d minutes\n$/,
  );
});

it.concurrent.each([
  [aManifest({ evaluate: '\nfunction (' }), '', 'evaluate: Lua syntax error at line 2'],
  [aManifest(), 'a: 1\n\tb: 2', 'Cannot read objects.yaml: line'],
  [aPod('a'), '', 'must hold one document of kind Cleaner'],
])('fails with the cause (%#)', async (manifest, objects, message) => {
  const { code, stdout, stderr } = await cleanerTest({ 'cleaner.yaml': stringify(manifest), 'objects.yaml': objects });
  expect({ code, stdout, stderr }).toEqual({ code: 1, stdout: '', stderr: expect.stringContaining(message) });
});
