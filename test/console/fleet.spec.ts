import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Locator, Page } from 'playwright-core';
import { specWithWorkers, workerlessSpec } from '../../apps/devstack/src/garden/index.js';
import { bodyOf, eventually, untilPasses } from '../support/index.js';
import { button, expectUsable, inPagesOfOne, panel, row, sees, seesState, axeFindings } from './browser.js';
import { useStage } from './stage.js';

/** Stands in for AWS, and refuses everything, so that each real check fails. */
const aws = createServer((_request, response) =>
  response.writeHead(403).end('<ErrorResponse><Error><Code>AccessDenied</Code></Error></ErrorResponse>'),
);
const env: NodeJS.ProcessEnv = {};
beforeAll(async () => {
  await once(aws.listen(0, '127.0.0.1'), 'listening');
  env.AWS_ENDPOINT_URL = `http://127.0.0.1:${(aws.address() as AddressInfo).port}`;
});
afterAll(() => void aws.close());

const stage = useStage({ env });
const HOSTILE = '<b id=planted>x</b>';
const put = async (path: string, body: object) => bodyOf(await stage.system.api.put(`/v1/admin/${path}`, body), 200);
const field = (page: Page, label: string) => page.getByLabel(label, { exact: true });
const leakOf = async ({ id }) => (await stage.system.api.listAll(`/v1/admin/leaks?clusterId=${id}`))[0];

async function downloadedBy(page: Page, trigger: Locator) {
  const [download] = await Promise.all([page.waitForEvent('download'), trigger.click()]);
  return readFileSync(await download.path(), 'utf8');
}

async function confirm(page: Page, verb: string, loss?: { reason: string; name: string }) {
  const dialog = page.getByRole('dialog');
  if (loss) {
    await dialog.getByLabel('Reason').fill(loss.reason);
    await dialog.getByLabel('to confirm').fill(loss.name);
  }
  await dialog.locator('[type=submit]', { hasText: verb }).click();
}

async function force(cluster: { id: string }, api = stage.system.api) {
  bodyOf(await api.post(`/v1/admin/clusters/${cluster.id}/escalations`, { action: 'force', reason: HOSTILE }), 202);
}

let operator: string;
beforeAll(async () => void (operator = (await stage.token('olga', 'operator')).token));

describe('leaks', () => {
  it.concurrent(
    'leads from a released cluster to its own report, and tells a second resolver who was first',
    async () => {
      const [other, cluster] = await Promise.all(['other', 'let-go'].map((name) => stage.stuck({ name })));
      await force(other);
      await stage.system.waitFor(other, 'deleted');
      bodyOf(await stage.system.api.post(`/v1/admin/clusters/${cluster.id}/release`, { reason: 'Handed over' }), 202);
      await stage.visit(`/clusters/${cluster.id}`, async (page) => {
        await page.getByRole('link', { name: 'See its leak report' }).click();
        await sees(panel(page, 'let-go'), 'Released during its deletion');
        expect(await panel(page, 'other').count()).toBe(0);
        const leak = await leakOf(cluster);
        expect(JSON.parse(await downloadedBy(page, button(page, 'Download')))).toMatchObject({ id: leak.id });

        await button(page, 'Resolve').click();
        bodyOf(
          await stage.system.api.as(operator).post(`/v1/admin/leaks/${leak.id}/resolve`, { reason: 'First' }),
          200,
        );
        await confirm(page, 'Resolve', { reason: 'Second', name: 'let-go' });
        await sees(page.getByRole('dialog'), 'Already resolved by olga');
        expect((await stage.system.transitions(cluster)).slice(-2)).toMatchObject([
          { message: 'First' },
          { message: 'Second' },
        ]);
        await button(page, 'Close').click();
        await page.getByRole('link', { name: 'See the reports of all clusters' }).click();
        await panel(page, 'other').waitFor();
        expect(await panel(page, 'let-go').count()).toBe(0);
      });
    },
  );

  it.concurrent('shows what is in the cloud, a failed check, the script, and the successor that stops it', async () => {
    const { namespace, database } = stage.system;
    const spec: any = { ...specWithWorkers(), cloudProfile: { name: 'aws' }, region: 'eu-west-1' };
    spec.provider = { type: 'aws', workers: [{ ...spec.provider.workers[0], machine: { type: 'm6i.large' } }] };
    const cluster = await stage.stuck({ name: 'cloudy', spec });
    await force(cluster);
    await stage.system.waitFor(cluster, 'deleted');
    await put('cloud-accounts/payments', { provider: 'aws', bindings: [{ namespace, name: 'local' }] });
    await eventually(async () => (await leakOf(cluster)).cloud.error);
    await stage.visit(`/leaks?clusterId=${cluster.id}`, async (page) => {
      const dialog = page.getByRole('dialog');
      await sees(page, /The last check failed.*AccessDenied/);
      await sees(page, 'what is left is not known');

      const seen = { name: null, ownership: 'owned', createdAt: null, firstSeenAt: new Date().toJSON(), goneAt: null };
      const resources = [
        { ...seen, type: 'vpc', id: 'vpc-0a', ownership: 'shared', name: HOSTILE },
        { ...seen, type: 'instance', id: 'i-0a', goneAt: seen.firstSeenAt },
        ...Array.from({ length: 10 }, (_, index) => ({ ...seen, type: 'volume', id: `vol-0${index}` })),
      ];
      await database.query(
        `UPDATE cloud_checks SET resources = $2, leaked = 10, error = NULL, account_id = '123456789012', lease = NULL,
         due_at = now() + interval '1 hour' WHERE id = $1`,
        [cluster.id, JSON.stringify(resources)],
      );
      await page.reload();
      await sees(page, '10 resources left');
      await stage.visit('/', (overview) => sees(panel(overview, 'Open leaks'), '10 resources left'));
      await button(page, 'Show more of the 12').click();
      await sees(page.getByRole('row', { name: 'i-0a' }), 'Gone');
      await sees(page.getByRole('row', { name: HOSTILE }), "The customer's");
      await page.getByText('Commands that list').click();
      await sees(page.getByRole('group', { name: 'Commands', exact: true }), /aws .*shoot--.*cloudy/);

      await button(page, 'Teardown script').click();
      const script = await dialog.getByRole('group', { name: 'Script' }).textContent();
      expect(script).toMatch(/^#!.*vol-09/s);
      expect(await downloadedBy(page, button(dialog, 'Download the script'))).toBe(script);
      expect(await axeFindings(page)).toEqual([]);
      await button(dialog, 'Close').click();

      await button(page, 'Check now').click();
      await sees(page, 'at least 10 resources may be left');
      const successor = await stage.system.createCluster({ name: 'cloudy' });
      expect(await page.getByRole('link', { name: 'Open the successor' }).getAttribute('href')).toContain(successor.id);
      await expectUsable(page);
      await button(page, 'Teardown script').click();
      await sees(dialog.getByRole('alert'), /has the same technical id/);
      expect(await button(dialog, 'Download the script').count()).toBe(0);
    });
  });
});

it.concurrent('lists a force that waits for a second person, who approves it', async () => {
  const policy = { retry: { limit: 0 }, force: { mode: 'manual', settleSeconds: 1, approvals: 2 }, unblock: [] };
  const cluster = await stage.system.createReadyCluster({
    name: 'twice',
    script: 'delete-error:ERR_INFRA_UNAUTHENTICATED',
    policy,
  });
  await stage.system.deleteCluster(cluster, 1);
  await stage.system.waitFor(cluster, ({ attention }) => attention?.reason === 'approval_needed');
  await force(cluster, stage.system.api.as(operator));
  const approve = (page: Page) => button(page, 'Approve the force of twice');
  await stage.visit(
    '/approvals',
    async (page) => expect(await approve(page).getAttribute('aria-description')).toMatch(/approved it already/),
    operator,
  );
  await stage.visit('/approvals', async (page) => {
    await sees(row(page, 'twice'), '1 of 2');
    await sees(row(page, 'twice'), `olga: ${HOSTILE}`);
    await expectUsable(page);
    await approve(page).click();
    await confirm(page, '', { reason: 'Agreed', name: 'twice' });
    await row(page, 'twice').waitFor({ state: 'detached' });
    await stage.system.waitFor(cluster, 'deleted');
  });
});

it.concurrent("shows each tenant's use against its quota, and a team only its own", async () => {
  await put('tenants/full', { limits: { clusters: 1, nodes: 10, deletionsPerHour: 5 } });
  await put('tenants/free', { plans: [] });
  await stage.system.createCluster({ name: 'only', tenant: 'full', spec: specWithWorkers() });
  await stage.visit('/tenants', async (page) => {
    expect(await row(page, 'full').innerText()).toMatch(/1 of 1\s+Full\s+3 of 10\s+5/);
    expect(await row(page, 'free').innerText()).toMatch(/0, no limit.*None/s);
    await expectUsable(page);
    await row(page, 'full').getByRole('link').click();
    await row(page, 'only').waitFor();
  });
  const { token } = await stage.token('full-bot', 'viewer', 'full');
  await stage.visit(
    '/tenants',
    async (page) => {
      await sees(panel(page, 'full'), '3 of 10');
      await expectUsable(page);
    },
    token,
  );
});

it.concurrent('shows the audit log newest first with before and after, filters it, and exports it', async () => {
  for (const retentionSeconds of [60, 120]) await put('policies/audited', { retentionSeconds });
  await stage.visit('/audit', async (page) => {
    const entries = panel(page, 'Entries').getByRole('listitem');
    await field(page, 'Kind').selectOption('Policy');
    // The name applies after a pause and draws the list anew, which closes an entry that was opened before.
    await Promise.all([
      page.waitForResponse(/\/v1\/admin\/audit\?.*name=audited/),
      field(page, 'Name').fill('audited'),
    ]);
    await untilPasses(async () =>
      expect(await entries.allInnerTexts()).toEqual(
        ['Update', 'Create'].map((verb) => expect.stringMatching(`^${verb}\\s+Policy audited`)),
      ),
    );
    await entries.first().getByText('Before and after').click();
    expect(await page.getByRole('row', { name: 'retentionSeconds' }).innerText()).toMatch(/60\s+120/);
    await expectUsable(page);
    const csv = await downloadedBy(page, button(page, 'Download as CSV'));
    expect(csv.trim().split('\r\n')).toEqual(
      [/^id,at,actor/, /"audited","create"/, /"audited","update"/].map((line) => expect.stringMatching(line)),
    );

    await inPagesOfOne(page, '/v1/admin/audit');
    await page.reload();
    await button(page, 'Next').click();
    await sees(entries, /^Create$/);
    await field(page, 'Until').fill('2020-01-01T00:00');
    await sees(page, 'No entry matches');
  });
});

describe('a rollout', () => {
  const spec = { ...workerlessSpec(), kubernetes: { version: '1.33.5' } };
  const order = async (page: Page, verb: string, state: string) => {
    await button(page, verb).click();
    await confirm(page, verb);
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    await seesState(page, state);
  };

  it.concurrent(
    'starts after a dry run, halts at a failure, and shows its progress to the end once resumed',
    async () => {
      const clusters = [];
      for (const [name, script] of [['up-bad', 'update-fails'], ['up-good']])
        clusters.push(await stage.system.createCluster({ name, script, tenant: 'up', spec }));
      await Promise.all(clusters.map((cluster) => stage.system.waitFor(cluster, 'ready')));
      await stage.visit('/rollouts', async (page) => {
        await button(page, 'New rollout').click();
        await field(page, 'Tenant').fill('up');
        await page.getByLabel('New version').fill('1.35');
        await button(page, 'Dry run').click();
        await sees(row(page, 'up-good'), /cannot skip a minor version/);
        await page.getByLabel('New version').fill('1.34');
        await page.getByLabel('Clusters at once').fill('1');
        expect(await button(page, 'Start').isDisabled()).toBe(true);
        await button(page, 'Dry run').click();
        await sees(row(page, 'up-good'), '"1.33.5" → "1.34.3"');
        await expectUsable(page);
        expect((await stage.system.cluster(clusters[1])).spec).toEqual(spec);

        await order(page, 'Start', 'Halted');
        await sees(page, '1 failed, 1 waiting');
        await sees(page, 'Once that is fixed, resume the rollout.');
        await expectUsable(page);
        await order(page, 'Resume', 'Done');
        await sees(row(page, 'up-good'), 'Succeeded');
        expect((await stage.system.cluster(clusters[1])).shoot.kubernetesVersion).toBe('1.34.3');
        await field(page, 'Show').selectOption('Failed');
        await row(page, 'up-good').waitFor({ state: 'detached' });
        await page.getByRole('link', { name: 'Rollouts' }).click();
        await sees(row(page, 'spec.kubernetes.version: 1.34'), '1 succeeded, 1 failed');
        await expectUsable(page);
      });
    },
  );

  it.concurrent('is paused by an operator, and cancelled only by an admin', async () => {
    // A cluster that is still being created keeps the rollout waiting.
    for (const name of ['busy-a', 'busy-b'])
      await stage.system.createCluster({ name, tenant: 'busy', script: 'create-hangs' });
    await stage.visit('/rollouts/new', async (page) => {
      await inPagesOfOne(page, '/v1/admin/rollouts');
      await field(page, 'Tenant').fill('busy');
      await field(page, 'Change').selectOption('revision');
      await button(page, 'Dry run').click();
      await sees(row(page, 'busy-a'), 'Would be skipped');
      await button(page, 'Judge more').click();
      await row(page, 'busy-b').waitFor();
      await field(page, 'Change').selectOption('patch');
      await page.getByLabel('Patch as YAML').fill('labels: { tier: gold }');
      await button(page, 'Dry run').click();
      await order(page, 'Start', 'Running');
      await stage.visit(
        new URL(page.url()).pathname,
        async (theirs) => {
          await order(theirs, 'Pause', 'Paused');
          expect(await button(theirs, 'Resume').getAttribute('aria-description')).toMatch(/admin/);
          expect(await button(theirs, 'Cancel the rest').isDisabled()).toBe(true);
        },
        operator,
      );
      await seesState(page, 'Paused');
      await order(page, 'Cancel the rest', 'Cancelled');
      await sees(page, '2 skipped');
      expect(await button(page, 'Resume').getAttribute('aria-description')).toBe('The rollout is cancelled.');
    });
  });
});
