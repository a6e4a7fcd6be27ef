import { clientEnv, outputOf, shootkeeper } from '../cli/shootkeeper.js';
import { bodyOf, eventually, type NewCluster } from '../support/index.js';
import { button, choose, expectUsable, inPagesOfOne, panel, row, sees, seesState, axeFindings } from './browser.js';
import { act, action, confirm, highlighted, isOff, open, outlook, rung } from './cluster-page.js';
import { useStage } from './stage.js';

const stage = useStage();
const reason = 'Ticket 4711';
const FAILING = 'delete-error:ERR_INFRA_UNAUTHENTICATED';
/** Force is an hour away, and nothing else is planned. */
const PATIENT = { grace: { defaultSeconds: 3600 }, retry: { limit: 0 }, force: { settleSeconds: 1 }, unblock: [] };

let operator: string;
beforeAll(async () => {
  operator = (await stage.token('olga', 'operator')).token;
});

/** Each has a tenant of its own, so that a pause reaches no other test. */
const ready = (name: string, cluster: NewCluster) =>
  stage.system.createReadyCluster({ name, tenant: name, ...cluster });
async function deleting(name: string, cluster: NewCluster, goal) {
  return stage.system.waitFor(await stage.system.deleteCluster(await ready(name, cluster)), goal);
}
const needs = (cause: string) => (cluster) => cluster.attention?.reason === cause;
const awaitsForce = ({ deletion }) => deletion.nextStep?.action === 'force';
const asOperator = ({ id }, visit) => stage.visit(`/clusters/${id}`, visit, operator);
const pause = async (scope: string, tenant: string) =>
  bodyOf(await stage.system.api.post('/v1/admin/pauses', { scope, tenant, reason: 'Audit' }), 201);
const escalate = async ({ id }, action: string) =>
  bodyOf(await stage.system.api.post(`/v1/admin/clusters/${id}/escalations`, { action, reason }), 202);
const recorded = (cluster, wanted: string) =>
  eventually(async () => (await stage.system.transitions(cluster)).find((each) => each.reason === wanted));
const command = (args: string, token = operator) =>
  shootkeeper(args, { env: { ...clientEnv(stage.system), SHOOTKEEPER_TOKEN: token } });

it.concurrent(
  'sends the highlighted retry of a hanging deletion, and advises no unblock that would be refused',
  async () => {
    const cluster = await deleting(
      'hangs',
      { script: 'hang', policy: { overdueSeconds: 3, unblock: [] } },
      needs('overdue'),
    );
    expect(await outputOf(command('why hangs'))).not.toContain('unblock');
    await asOperator(cluster, async (page) => {
      await sees(page, 'the gardenlet on the seed');
      await isOff(page, 'Unblock', 'Its policy names no Cleaners');
      await highlighted(page, 'Retry');
      await act(page, 'Retry', { reason });
      await sees(panel(page, 'History'), 'Retry sent');
    });
  },
);

it.concurrent('shows on the ladder that Cleaners ran, whether the policy or a person started them', async () => {
  const cluster = await deleting(
    'cleaned',
    { script: 'hang', policy: { grace: { defaultSeconds: 1 }, force: { settleSeconds: 1 } } },
    ({ deletion }) => deletion.unblocked.length,
  );
  await asOperator(cluster, async (page) => {
    await sees(rung(page, 'Unblock'), 'Cleaners were run');
    await act(page, 'Unblock', { reason });
    expect(await recorded(cluster, 'unblock_requested')).toMatchObject({ actor: 'olga', message: reason });
  });
});

it.concurrent('counts down to force only while no brake is on, and names every brake to every reader', async () => {
  const cluster = await deleting('braked', { script: FAILING, policy: PATIENT }, awaitsForce);
  const { token } = await stage.token('braked', 'provisioner', 'braked');
  await asOperator(cluster, async (page) => {
    await outlook(page, /Force in/);
    await pause('force', 'braked');
    await outlook(page, 'Force waits for a pause');
    await act(page, 'Hold', { reason });
    await outlook(page, 'Force waits for a hold and a pause');
    await expectUsable(page);
    await page.goto('/stuck?tenant=braked&show=all');
    await sees(row(page, 'braked'), 'Force waits for a hold and a pause');
  });
  await stage.visit(
    `/clusters/${cluster.id}`,
    async (page) => {
      await sees(page, 'Automatic force is paused: Audit');
      await sees(page, 'The cluster is on hold.');
      await sees(panel(page, 'History'), 'The deletion keeps failing.');
      await sees(page.getByRole('figure'), 'the access key is not valid');
      expect(await page.locator('main').innerText()).not.toMatch(/escalat|DELETE|Fix the cause|[a-z]_[a-z]+ fails/);
      expect(await page.locator('[data-suggested]').count()).toBe(0);
      await page.getByRole('link', { name: 'Overview' }).click();
      await sees(panel(page, 'Needs a person'), 'Force waits for a hold and a pause');
      expect(await page.locator('main').innerText()).not.toMatch(/escalat|retry/i);
    },
    token,
  );
  const [tenants, operators] = await Promise.all(
    [token, operator].map((each) => outputOf(command('why braked', each))),
  );
  for (const text of [tenants, operators]) expect(text).toMatch(/force, on hold, waits for pause[^]*is paused: Audit/);
  expect(tenants).not.toContain('shootkeeper escalate');
  expect(operators).toMatch(/shootkeeper escalate \S+ resume[^]*shootkeeper resume [\da-f-]{36}/);
});

it.concurrent(
  'turns Retry off under a hold, and names a retry that was asked for anyway as the next step',
  async () => {
    const cluster = await deleting('held', { script: FAILING, policy: PATIENT }, awaitsForce);
    await escalate(cluster, 'hold');
    expect(await command('escalate held retry --reason fixed')).toMatchObject({
      stdout: expect.stringContaining('retry, on hold'),
      stderr: expect.stringContaining('nothing is sent until the hold ends'),
    });
    await asOperator(cluster, async (page) => {
      await isOff(page, 'Retry', 'It is on hold');
      await outlook(page, 'Retry waits for a hold');
      await highlighted(page, 'Resume');
      await act(page, 'Resume', { reason });
      await sees(panel(page, 'History'), 'Retry sent');
    });
  },
);

it.concurrent('says that no force is coming when Gardener ignores a retry, and what to do', async () => {
  const policy = { ...PATIENT, grace: { defaultSeconds: 1 }, overdueSeconds: 5 };
  const cluster = await deleting('ignored', { script: 'ignores-retry', policy }, needs('no_progress'));
  expect(await outputOf(command('why ignored'))).toMatch(
    /Check that the gardenlet[^]*None is planned. No force is coming/,
  );
  await asOperator(cluster, async (page) => {
    await outlook(page, 'No force is coming');
    await sees(page, 'Check that the gardenlet');
    await sees(panel(page, 'Diagnosis'), 'Nobody can force now');
    expect(await page.getByText('Not from a deletion').count()).toBe(0);
  });
});

it.concurrent('says in both dialogs that force overrides a pause, and links to its own leak report', async () => {
  const cluster = await stage.stuck({ name: 'overrides', tenant: 'overrides' });
  await stage.visit(
    '/',
    async (page) => {
      const dialog = page.getByRole('dialog');
      await button(page, 'Start a pause').click();
      await sees(dialog, 'overrides every pause');
      await dialog.getByLabel('Every write').check();
      await dialog.getByLabel('Only this tenant').fill('overrides');
      await confirm(page, 'Pause', { reason: 'Freeze' });
      await page.goto('/stuck?tenant=overrides');
      await page.getByLabel('Select this page').check();
      await button(page, 'Force').click();
      await sees(dialog, 'For 1 cluster: This force overrides a pause (Freeze).');
      await page.goto(`/clusters/${cluster.id}`);
      await sees(await open(page, 'Force'), 'This force overrides a pause (Freeze).');
      await confirm(page, 'Force', { reason, phrase: 'overrides' });
      const link = page.getByRole('link', { name: 'See its leak report' });
      expect(await link.getAttribute('href')).toBe(`/leaks?clusterId=${cluster.id}`);
    },
    operator,
  );
});

it.concurrent('highlights lifting the pause that a deletion waits for', async () => {
  await pause('deletions', 'waits');
  const cluster = await deleting('waits', {}, needs('paused'));
  await asOperator(cluster, async (page) => {
    await outlook(page, 'Delete waits for a pause');
    await isOff(page, 'Retry', 'A pause applies (Audit)');
    await highlighted(page, 'Lift pause');
    await sees(await open(page, 'Lift pause'), 'Deletions paused for tenant waits');
    await confirm(page, 'Lift');
    await seesState(page, 'Deleted');
  });
});

it.concurrent('leaves out of a bulk action the rows that it would not change, and marks a hold', async () => {
  const [held, free] = await Promise.all(
    ['bulk-held', 'bulk-free'].map((name) => stage.stuck({ name, tenant: 'bulk' })),
  );
  await escalate(held, 'hold');
  await stage.visit(
    '/stuck?tenant=bulk',
    async (page) => {
      const preview = async (verb: string, leftOut: RegExp) => {
        await page.getByLabel('Select this page').check();
        await button(page, verb).click();
        await sees(page.getByRole('list', { name: 'Left out' }), leftOut);
        await confirm(page, `${verb} 1 cluster`, { reason });
      };
      await sees(row(page, 'bulk-held'), /^On hold$/);
      await expectUsable(page);
      for (const width of [1180, 1280]) {
        await page.setViewportSize({ width, height: 800 });
        expect(await page.getByRole('columnheader').count()).toBe(6);
        const table = await page.getByRole('table').boundingBox();
        expect(table.x + table.width).toBeLessThanOrEqual(width);
        expect((await row(page, 'bulk-free').getByText('ERR_').boundingBox()).height).toBeLessThan(25);
      }
      await preview('Retry', /bulk-held would do nothing now. It is on hold/);
      await preview('Resume', /bulk-free would do nothing now. It is not on hold/);
      await recorded(free, 'retry_requested');
      expect((await stage.system.cluster(held)).hold).toBe(false);
    },
    operator,
  );
});

it.concurrent('links to the leak report of a deletion that was released', async () => {
  const cluster = await stage.stuck({ name: 'let-go' });
  await stage.visit(`/clusters/${cluster.id}`, async (page) => {
    await act(page, 'Release', { reason, phrase: 'let-go' });
    await seesState(page, 'Released');
    const link = page.getByRole('link', { name: 'See its leak report' });
    expect(await link.getAttribute('href')).toBe(`/leaks?clusterId=${cluster.id}`);
  });
});

it.concurrent(
  'says that a retained cluster still runs when the garden refuses to hibernate it, and purges it',
  async () => {
    const fields = { script: 'hibernation-refused', policy: { retentionSeconds: 3600 } };
    const cluster = await deleting('awake', fields, ({ operation }) => operation.error);
    await asOperator(cluster, async (page) => {
      await sees(page, 'The cluster is not hibernated yet.');
      await sees(panel(page, 'Diagnosis').getByRole('figure'), /hibernat/i);
      expect(await panel(page, 'Deletion ladder').innerText()).not.toMatch(/Succeeded|0%/);
      await expectUsable(page);
      await act(page, 'Purge', { reason, phrase: 'awake' });
      await seesState(page, 'Deleted');
    });
  },
);

it.concurrent('forces only once two people have approved, and shows the second what the first said', async () => {
  const policy = { ...PATIENT, force: { mode: 'manual', settleSeconds: 1, approvals: 2 } };
  const cluster = await deleting('two', { script: FAILING, policy }, needs('deletion_failing'));
  await asOperator(cluster, async (page) => {
    await sees(await open(page, 'Force'), 'This is one approval of 2.');
    // The notice goes after four seconds, so the wait for it starts before it comes.
    await Promise.all([
      sees(page, 'Your approval is recorded.'),
      confirm(page, 'Force', { reason: 'The account is closed', phrase: 'two' }),
    ]);
    await isOff(page, 'Force', 'You have approved it already');
    await sees(rung(page, 'Force'), '1 of 2 approvals');
  });
  expect(await outputOf(command('get two'))).toMatch(/Approvals: +1 of 2, by olga/);
  await stage.visit(`/clusters/${cluster.id}`, async (page) => {
    await sees(await open(page, 'Force'), 'olga: The account is closed');
    expect(await axeFindings(page)).toEqual([]);
    await confirm(page, 'Force', { reason, phrase: 'two' });
    await seesState(page, 'Deleted');
  });
});

it.concurrent(
  'removes the finalizer that the diagnosis names, and never highlights what cannot be undone',
  async () => {
    const cluster = await deleting(
      'finalized',
      { script: 'foreign-finalizer', policy: { force: { settleSeconds: 1 }, grace: { defaultSeconds: 1 } } },
      needs('foreign_finalizer'),
    );
    await asOperator(cluster, async (page) => {
      await action(page, 'Remove').waitFor();
      expect(await page.locator('[data-suggested]').count()).toBe(0);
      await sees(await open(page, 'Remove'), 'gardener.cloud/reference-protection');
      await confirm(page, 'Remove', { reason, phrase: 'finalized' });
      await seesState(page, 'Deleted');
    });
  },
);

// The tests of cloud accounts show that the api finds such a resource.
it.concurrent("shows a cloud resource that is in the way, and the diagnosis's advice about it", async () => {
  const cluster = await stage.stuck({ name: 'blocked', script: 'delete-error:ERR_INFRA_DEPENDENCIES' });
  await asOperator(cluster, async (page) => {
    await page.route('**/diagnosis', async (route) => {
      const json = await (await route.fetch()).json();
      const resource = { type: 'network_interface', id: 'eni-0a1b' };
      json.blockers.unshift({ type: 'cloud_resource', message: "It is in the cluster's network.", resource });
      json.actions[0].detail = 'Remove eni-0a1b, and then retry.';
      await route.fulfill({ json });
    });
    await page.reload();
    await sees(panel(page, 'Diagnosis').getByRole('listitem').filter({ hasText: 'Cloud resource' }), /^eni-0a1b$/);
    await sees(page, 'What to do: Remove eni-0a1b, and then retry.');
    await highlighted(page, 'Retry');
    await expectUsable(page);
    await page.unrouteAll({ behavior: 'ignoreErrors' });
  });
});

it.concurrent('lets an operator restore and purge from the list of retained clusters', async () => {
  const [back, gone] = await Promise.all(['back', 'gone'].map((name) => stage.retained({ name })));
  await stage.visit(
    '/retained',
    async (page) => {
      await button(page, 'Restore back').click();
      await confirm(page, 'Restore', { reason });
      await page.getByRole('searchbox').fill('nothing');
      await sees(page, 'No retained cluster matches');
      await page.getByRole('searchbox').fill('GONE');
      await button(page, 'Purge gone').click();
      await confirm(page, 'Purge', { reason, phrase: 'gone' });
      await Promise.all([stage.system.waitFor(back, 'ready'), stage.system.waitFor(gone, 'deleted')]);
    },
    operator,
  );
});

it.concurrent('unblocks, holds, purges and restores many at once', async () => {
  const [stuck, back, gone] = await Promise.all([
    deleting('many-stuck', { tenant: 'many', script: 'hang' }, ({ deletion }) => deletion.startedAt),
    ...['many-back', 'many-gone'].map((name) => stage.retained({ name, tenant: 'many' })),
  ]);
  await stage.visit(
    '/stuck?tenant=many&show=all',
    async (page) => {
      for (const [verb, { name }] of [
        ['Unblock', stuck],
        ['Hold', stuck],
        ['Restore', back],
        ['Purge', gone],
      ] as const) {
        await page.getByLabel(`Select ${name}`).check();
        await button(page, verb).click();
        await confirm(page, `${verb} 1 cluster`, { reason, phrase: verb === 'Purge' ? name : '' });
      }
    },
    operator,
  );
  expect(await stage.system.cluster(stuck)).toMatchObject({ hold: true, deletion: { unblocked: ['admin'] } });
  await Promise.all([stage.system.waitFor(back, 'ready'), stage.system.waitFor(gone, 'deleted')]);
});

it.concurrent('forces what matches on every page, and names a cluster that changed after the preview', async () => {
  const [first, second, held, other] = await Promise.all([
    ...['paged-a', 'paged-b', 'paged-held'].map((name) => stage.stuck({ name, tenant: 'paged' })),
    stage.stuck({ name: 'paged-other', tenant: 'paged', script: 'delete-error:ERR_INFRA_DEPENDENCIES' }),
  ]);
  await stage.visit(
    '/stuck?tenant=paged',
    async (page) => {
      const dialog = page.getByRole('dialog');
      await row(page, 'paged-other').waitFor();
      // The unfiltered list stays on show until the filtered one comes, so it must not pass for that page of one.
      await inPagesOfOne(page, '/v1/admin/deletions', 'errorCode');
      await choose(page, 'Error code', 'ERR_INFRA_UNAUTHENTICATED (3)');
      await sees(page, '1 deletion on this page');
      await page.getByLabel('Select this page').check();
      await button(page, 'Select every page').click();
      await button(page, 'Force').click();
      await sees(dialog, '3 of 3 clusters would accept it');

      await escalate(held, 'hold');
      await dialog.getByLabel('Reason').fill(reason);
      await dialog.getByLabel('to confirm').fill('force 3 clusters');
      await button(dialog, 'Force 3 clusters').click();
      await sees(page.getByRole('list', { name: 'Refused' }), /paged-held.*hold/);
      await button(dialog, 'Done').click();
      await dialog.waitFor({ state: 'detached' });
    },
    operator,
  );
  await Promise.all([first, second].map((cluster) => stage.system.waitFor(cluster, 'deleted')));
  for (const cluster of [held, other])
    expect((await stage.system.transitions(cluster)).map((each) => each.reason)).not.toContain('force_requested');
});
