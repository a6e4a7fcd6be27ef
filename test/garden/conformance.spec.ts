// CI runs the conformance suite itself. These tests hold it to its promises, and show that its checks can fail.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isShootWrite, workerlessSpec } from '../../apps/devstack/src/garden/index.js';
import { targetOf } from '../conformance/dev-garden.js';
import { parseOptions } from '../conformance/options.js';
import { Suite } from '../conformance/suite.js';
import { readTemplate } from '../conformance/template.js';
import { eventually } from '../support/index.js';
import { scratchDir } from '../support/shared-servers.js';
import { bareGarden, FORCE, type BareGarden } from './bare-garden.js';

async function inGarden(test: (g: BareGarden) => Promise<void>) {
  const g = await bareGarden();
  await test(g).finally(g.stop);
}

async function fileWith(text: string) {
  const path = join(await scratchDir(), 'shoot.yaml');
  await writeFile(path, text);
  return path;
}

const templateWith = (script: string) =>
  fileWith(
    JSON.stringify({
      kind: 'Shoot',
      metadata: { annotations: { 'dev-garden/script': script } },
      spec: workerlessSpec(),
    }),
  );

/** Gives the names of the checks that failed. */
async function runSuite(g: BareGarden, { target = {}, options = {}, terminal = {} } = {}) {
  const suite = new Suite(
    { ...targetOf(g.garden), approverKubeconfig: undefined, ...target },
    { dryRun: false, waitMs: 120_000, ...options },
    { print: () => {}, confirm: async () => {}, nextInterruption: () => new AbortController().signal, ...terminal },
  );
  await suite.run();
  return suite.results.filter(({ status }) => status === 'failed').map(({ name }) => name);
}

const writesTo = (g: BareGarden) => g.garden.audit.entries.filter((entry) => isShootWrite(entry) && !entry.dryRun);
const namesIn = async (g: BareGarden) => (await g.admin.listShoots()).map(({ metadata }) => metadata.name);

it.concurrent('writes only to the Shoots that it announced, forces only the failing one, and leaves none', () =>
  inGarden(async (g) => {
    const bystander = await g.ready();
    const printed: string[] = [];
    let announced = '';
    const confirm = async () => {
      expect(writesTo(g)).toEqual([]);
      announced = printed.join('\n');
    };
    expect(await runSuite(g, { terminal: { print: (line) => printed.push(line), confirm } })).toEqual([]);
    const written = [...new Set(writesTo(g).map(({ name }) => name))];
    expect(written).toEqual(announced.match(/sk-\w{6}-\d/g));
    const forced = writesTo(g).filter(({ after }) => after?.metadata.annotations?.[FORCE]);
    expect([...new Set(forced.map(({ name }) => name))]).toEqual([written[1]]);
    expect(await namesIn(g)).toEqual([bystander]);
  }),
);

it.concurrent('fails the checks that a garden does not meet, and still cleans up', () =>
  inGarden(async (g) => {
    g.garden.intercept(({ verb, dryRun, body }: any) => {
      const acceptsForce = verb === 'create' && dryRun && body.metadata?.annotations?.[FORCE];
      if (acceptsForce)
        return {
          respond: {
            status: 201,
            body: { ...body, metadata: { ...body.metadata, uid: 'a', resourceVersion: '1', generation: 1 } },
          },
        };
    });
    const template = await templateWith('viewer-denied:nodes,hibernation-refused');
    expect(await runSuite(g, { target: { template, failingTemplate: await templateWith('healthy') } })).toEqual([
      expect.stringContaining('created with the force annotation'),
      expect.stringContaining('The viewer kubeconfig'),
      expect.stringContaining('internal address'),
      expect.stringContaining('hibernates and wakes'),
      expect.stringContaining('hibernates again'),
      expect.stringContaining('A failing deletion'),
    ]);
    expect(await namesIn(g)).toEqual([]);
  }),
);

it.concurrent('creates nothing in a dry run, when the user says no, or when it could not delete', () =>
  inGarden(async (g) => {
    expect(await runSuite(g, { options: { dryRun: true } })).toEqual([]);
    await expect(runSuite(g, { terminal: { confirm: () => Promise.reject(new Error('no')) } })).rejects.toThrow('no');
    await g.admin.setDualApproval();
    await expect(runSuite(g)).rejects.toThrow('Name a second user with --approver-kubeconfig');
    await expect(runSuite(g, { target: { approverKubeconfig: g.garden.kubeconfigPath } })).rejects.toThrow(
      'the same user',
    );
    expect(writesTo(g)).toEqual([]);
  }),
);

it.concurrent("cleans up an earlier run by its label, and never forces the healthy template's Shoot", () =>
  inGarden(async (g) => {
    const labels = { 'conformance.shootkeeper.dev/run': 'abc123' };
    await g.admin.createShoot({
      name: 'sk-abc123-1',
      labels,
      script: 'delete-error',
      finalizers: ['conformance.shootkeeper.dev/hold'],
    });
    await g.admin.createShoot({ name: 'sk-abc123-2' });
    await g.admin.waitUntilSettled('sk-abc123-1');
    const cleanUp = () => runSuite(g, { options: { cleanUp: 'abc123' } });
    expect(await cleanUp()).toEqual(['No Shoot of this run is left']);
    expect((await g.admin.getShoot('sk-abc123-1'))?.metadata.annotations).not.toHaveProperty([FORCE]);
    await g.admin.setScript('sk-abc123-1', 'healthy');
    await g.admin.annotate('sk-abc123-1', { 'gardener.cloud/operation': 'retry' });
    expect(await cleanUp()).toEqual([]);
    expect(await namesIn(g)).toEqual(['sk-abc123-2']);
  }),
);

it.concurrent('deletes its Shoot when it is interrupted, and ends with 130', () =>
  inGarden(async (g) => {
    const report = join(await scratchDir(), 'report.json');
    const flags = [
      '--namespace',
      g.garden.namespaces[0],
      '--template',
      await templateWith('create-hangs'),
      '--yes',
      '--report',
      report,
    ];
    const child = spawn(
      process.execPath,
      ['--import', './scripts/typescript.mjs', 'test/conformance/main.ts', ...flags],
      {
        env: { ...process.env, KUBECONFIG: g.garden.kubeconfigPath },
        stdio: 'ignore',
      },
    );
    const exit = once(child, 'exit');
    await eventually(async () => (await g.admin.listShoots())[0]?.status).finally(() => child.kill('SIGINT'));
    expect(await exit).toEqual([130, null]);
    expect(await namesIn(g)).toEqual([]);
    expect(JSON.parse(await readFile(report, 'utf8'))).toMatchObject({ success: false, numFailedTests: 0 });
  }),
);

it("reads an exported Shoot as people save it, without what would act on the suite's Shoot", async () => {
  const text = `\uFEFF# ours
kind: Secret
---
kind: Shoot
metadata:
  name: production
  labels: { team: a, shootkeeper.dev/cluster-id: x, shoot.gardener.cloud/status: healthy }
  annotations: { confirmation.gardener.cloud/deletion: "true", gardener.cloud/operation: maintain, note: kept }
spec: { region: local, hibernation: { enabled: true } }
`;
  expect(await readTemplate(await fileWith(text.replaceAll('\n', '\r\n')))).toEqual({
    labels: { team: 'a' },
    annotations: { note: 'kept' },
    spec: { region: 'local' },
  });
});

it.each([
  ['', 'but it has 0'],
  ['kind: Shoot\n---\nkind: Shoot', 'but it has 2'],
  ['kind: Shoot', 'has no spec'],
  ['kind: [', 'Cannot read the template'],
])('refuses the template %j', async (text, message) => {
  await expect(readTemplate(await fileWith(text))).rejects.toThrow(message);
});

it.each([
  ['', { KUBECONFIG: 'a' }, '--namespace'],
  ['--namespace a --template b', {}, 'Set KUBECONFIG'],
  ['--namespace a', { KUBECONFIG: 'a' }, '--template'],
  ['--dev-garden --namespace a', {}, 'its own namespace'],
  ['--namespace a --clean-up abc123 --dry-run', { KUBECONFIG: 'a' }, 'cannot be a dry run'],
  ['--wait-minutes soon', {}, 'a number'],
])('refuses the options %j', (words, env, message) => {
  expect(() => parseOptions(words.split(' ').filter(Boolean), env)).toThrow(message);
});
