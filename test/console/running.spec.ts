import { specWithWorkers, workerlessSpec } from '../../apps/devstack/src/garden/index.js';
import { bodyOf } from '../support/index.js';
import { button, expectUsable, panel, sees, seesState } from './browser.js';
import { act, confirm, highlighted, isOff, open, outlook } from './cluster-page.js';
import { useStage } from './stage.js';

const stage = useStage();
const tenant = 'team';

let token: string;
beforeAll(async () => {
  ({ token } = await stage.token('tom', 'provisioner', tenant));
});
const visit = ({ id }, steps) => stage.visit(`/clusters/${id}`, steps, token);

it.concurrent('tells a provisioner how long a deleted cluster can be restored, and keeps a long reason', async () => {
  const cluster = await stage.system.createReadyCluster({
    name: 'kept',
    tenant,
    policy: { retentionSeconds: 7 * 86_400 },
  });
  const reason = '不要になりました。'.repeat(220);
  await visit(cluster, async (page) => {
    const dialog = await open(page, 'Delete');
    await sees(dialog, 'It can be restored for 7d');
    expect(await dialog.innerText()).not.toContain('cannot be undone');
    await expectUsable(page);
    await dialog.getByLabel('Grace period').fill('1800');
    await confirm(page, 'Delete', { reason, phrase: 'kept' });
    await sees(panel(page, 'History'), reason);
    expect((await stage.system.cluster(cluster)).deletion.gracePeriodSeconds).toBe(1800);
    await seesState(page, 'Retained');
    await act(page, 'Restore');
    await seesState(page, 'Ready');
  });
});

it.concurrent('unprotects an expired cluster only with the safeguards of a delete', async () => {
  const cluster = await stage.system.createReadyCluster({ name: 'expired', tenant, deletionProtection: true });
  await stage.system.database.query(
    `UPDATE clusters SET expires_at = now() - interval '1 minute', due_at = now(), version = version + 1 WHERE id = $1`,
    [cluster.id],
  );
  await visit(cluster, async (page) => {
    const dialog = await open(page, 'Unprotect');
    await sees(dialog, 'Unprotecting it deletes it.');
    await sees(dialog, 'This cannot be undone');
    expect(await button(dialog, 'Unprotect').isDisabled()).toBe(true);
    await confirm(page, 'Unprotect', { reason: 'The trial is over', phrase: 'expired' });
    await sees(panel(page, 'History'), 'Deletion protection was turned off. Reason: The trial is over');
    await seesState(page, 'Deleted');
  });
});

it.concurrent('offers no kubeconfig while a cluster is hibernated', async () => {
  await visit(await stage.system.createReadyCluster({ tenant }), async (page) => {
    await act(page, 'Hibernate');
    await seesState(page, 'Hibernated');
    await isOff(page, 'Kubeconfig', 'is hibernated, so a kubeconfig cannot connect');
    await act(page, 'Wake');
    await seesState(page, 'Ready');
    await (await open(page, 'Kubeconfig')).getByLabel('Admin').check();
    await confirm(page, 'Download');
    await sees(panel(page, 'History'), 'A kubeconfig with admin access was issued');
  });
});

it.concurrent('offers neither a kubeconfig nor hibernation after a failed creation, but a retry', async () => {
  const cluster = await stage.system.createCluster({
    name: 'failed',
    tenant,
    script: 'create-error',
    policy: { retentionSeconds: 3600 },
  });
  await stage.system.waitFor(cluster, 'failed');
  await stage.system.garden.admin.setScript('failed', 'healthy');
  await visit(cluster, async (page) => {
    await isOff(page, 'Kubeconfig', /has not come up|has no API server/);
    await isOff(page, 'Hibernate', 'It must have come up');
    await highlighted(page, 'Retry');
    // A cluster that never came up gets no retention, whatever its policy says.
    await sees(await open(page, 'Delete'), 'This cannot be undone');
    await page.keyboard.press('Escape');
    await expectUsable(page);
    await act(page, 'Retry');
    await seesState(page, 'Ready');
  });
});

it.concurrent('sends a double click once, and can be closed while the request hangs', async () => {
  await visit(await stage.system.createReadyCluster({ name: 'slow', tenant }), async (page) => {
    const held = [];
    await page.route('**/hibernate', (route) => void held.push(route));
    const dialog = await open(page, 'Hibernate');
    await dialog.locator('form').evaluate((form) => [form.requestSubmit(), form.requestSubmit()]);
    await button(dialog, 'Stop waiting').click();
    await open(page, 'Protect');
    expect(held).toHaveLength(1);
    await held[0].abort();
    await sees(page, 'It may or may not have been done');

    let patches = 0;
    page.on('request', (request) => (patches += Number(request.method() === 'PATCH')));
    await button(dialog, 'Protect').dblclick();
    await sees(panel(page, 'History'), 'Deletion protection was turned on.');
    expect(patches).toBe(1);
  });
});

it.concurrent("shows pools, rotations, warnings, and Gardener's own end where protection is set", async () => {
  const spec = specWithWorkers();
  const cluster = await stage.system.createReadyCluster({ name: 'pools', tenant, spec, script: 'quota-lifetime' });
  const operation = { type: 'rotate-observability-credentials' };
  bodyOf(await stage.system.api.post(`/v1/clusters/${cluster.id}/operations`, operation), 202);
  const { shoot } = await stage.system.waitFor(
    cluster,
    ({ shoot }) => shoot.expiresAt && shoot.credentials.observability?.lastCompletionTime,
  );
  await visit(cluster, async (page) => {
    await sees(panel(page, 'Worker pools'), shoot.workers[0].machineType);
    await sees(panel(page, 'Credential rotations'), 'Last completed');
    await sees(await open(page, 'Protect'), 'Protection does not stop Gardener');
    await confirm(page, 'Protect');
    await sees(page, 'does not stop Gardener, which deletes the Shoot at');
    await outlook(page, 'Gardener deletes it in');
    await isOff(page, 'Delete', 'is protected');
    await expectUsable(page);
    await act(page, 'Unprotect');
    await sees(panel(page, 'History'), 'Deletion protection was turned off.');
  });
});

it.concurrent('shows when the Kubernetes version expires', async () => {
  const versions = [{ version: '1.33.5', expirationDate: '2099-01-01T00:00:00Z' }];
  await stage.system.garden.admin.createNamespacedProfile('own', { kubernetes: { versions } });
  const cloudProfile = { name: 'own', kind: 'NamespacedCloudProfile' };
  const spec = { ...workerlessSpec(), cloudProfile, kubernetes: { version: '1.33.5' } };
  const cluster = await stage.system.createReadyCluster({ tenant, spec });
  await stage.system.waitFor(cluster, ({ shoot }) => shoot.versionExpiresAt);
  await visit(cluster, (page) => sees(panel(page, 'Details'), '2099-01-01 00:00:00 UTC'));
});

it.concurrent('shows the latest of a long history, and the rest when asked', async () => {
  const cluster = await stage.system.createReadyCluster({ tenant });
  for (let count = 0; count < 30; count++)
    bodyOf(await stage.system.api.patch(`/v1/clusters/${cluster.id}`, { deletionProtection: count % 2 === 0 }), 202);
  await visit(cluster, async (page) => {
    await button(page, 'Show older').waitFor();
    expect(await panel(page, 'History').getByRole('listitem').count()).toBe(30);
    await button(page, 'Show older').click();
    await sees(panel(page, 'History'), 'Creation requested');
  });
});
