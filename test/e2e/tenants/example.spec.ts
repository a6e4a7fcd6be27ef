import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { parseEnv } from 'node:util';
import { folderWith } from '../../cli/shootkeeper.js';
import { blocksOf, sectionsOf } from '../../docs/pages.js';
import { uniqueProjectName } from '../../support/garden.js';
import { type IdentityProvider, startIdentityProvider } from '../../support/identity-provider.js';
import { startSystem, type System } from '../../support/index.js';

// Test files share one kube-apiserver, so the page's two projects get names that no other file has.
const projects = { payments: `${uniqueProjectName()}pay`, research: `${uniqueProjectName()}lab` };
const page = sectionsOf('docs/tenants.md')['Two teams that sign in by group']!.replace(
  /garden-(payments|research)/g,
  (_match, name: keyof typeof projects) => `garden-${projects[name]}`,
);
const block = (language: string) => blocksOf(page, language)[0]!;
const GROUP = /^# Someone in the group (\S+)$/;

let provider: IdentityProvider;
let system: System;

beforeAll(async () => {
  const groups = block('sh')
    .split('\n')
    .flatMap((line) => GROUP.exec(line)?.[1] ?? []);
  provider = await startIdentityProvider(Object.fromEntries(groups.map((group) => [group, [group]])));
  const env = { ...parseEnv(block('ini')), SHOOTKEEPER_OIDC_ISSUER: provider.url };
  system = await startSystem({ workers: 1, projects: Object.values(projects), env });
});
afterAll(async () => {
  provider?.close();
  await system?.stop();
});

/** Runs the command as one person, and plays the browser if it asks for one. */
async function run(args: string[], user: string, folder: string) {
  const flags = args[0] === 'login' ? ['--no-browser', '--port', '0'] : [];
  const env = {
    SHOOTKEEPER_URL: system.api.url,
    HOME: resolve(folder, user),
    NODE_COMPILE_CACHE: system.env.NODE_COMPILE_CACHE,
  };
  const child = spawn(process.execPath, [resolve('bin/shootkeeper.mjs'), ...args, ...flags], { cwd: folder, env });
  const output = { stdout: '', stderr: '' };
  let browser: Promise<unknown> | undefined;
  child.stdout.on('data', (chunk) => (output.stdout += chunk));
  child.stderr.on('data', (chunk) => {
    const address = new RegExp(`^(${provider.url}/\\S+)\n`, 'm').exec((output.stderr += chunk))?.[1];
    if (address) browser ??= provider.authorize(address, user).then((callback) => fetch(callback));
  });
  const [code] = await once(child, 'close');
  await browser;
  return { code, ...output };
}

it("the docs' example takes an empty installation to two teams that sign in by group", async () => {
  const folder = await folderWith({ 'teams.yaml': block('yaml') });
  let [user, lastOutput] = ['', ''];
  for (const line of block('sh').split('\n')) {
    user = GROUP.exec(line)?.[1] ?? user;
    const [, command, refusal] = /^shootkeeper (.*?)(?: # refused: (\w+))?$/.exec(line) ?? [];
    if (!command) continue;
    const { code, stdout, stderr } = await run(command.split(' '), user, folder);
    const expected = refusal ? { code: 1, stderr: expect.stringContaining(refusal) } : { code: 0, stderr };
    expect({ line, code, stderr }).toEqual({ line, ...expected });
    if (command === 'list') expect(stdout).toMatch(/^NAME.*\nshop .*\n$/);
    if (command.startsWith('apply')) expect(stderr).toBe('');
    lastOutput = stdout;
  }
  expect(lastOutput).toBe(block('text'));

  const shop = await system.garden.admin.in(`garden-${projects.payments}`).getShoot('shop');
  expect(shop).toMatchObject({
    metadata: { labels: { 'cost-center': '42' } },
    spec: { provider: { workers: [{ maximum: 20 }] } },
  });
  const lab = await system.garden.admin.in(`garden-${projects.research}`).getShoot('lab');
  expect(lab).toMatchObject({ metadata: { labels: { tier: 'trial' } } });
});
