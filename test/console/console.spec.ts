import { readFileSync } from 'node:fs';
import { specWithWorkers } from '../../apps/devstack/src/garden/index.js';
import { startIdentityProvider } from '../support/identity-provider.js';
import { bodyOf, eventually, untilPasses } from '../support/index.js';
import {
  button,
  choose,
  expectUsable,
  inPagesOfOne,
  panel,
  PHONE,
  row,
  sees,
  seesState,
  axeFindings,
} from './browser.js';
import { confirm } from './cluster-page.js';
import { useStage } from './stage.js';

const stage = useStage();
const HOSTILE = '<img src=x onerror="alert(1)"><b id=planted>x</b>';

let clusters;
beforeAll(async () => {
  const [forced, first, hung, kept, plain] = await Promise.all([
    stage.stuck({ name: 'leaky', spec: specWithWorkers() }),
    stage.stuck({ name: 'bulk-a', tenant: 'bulk' }),
    stage.stuck({ name: 'bulk-hung', tenant: 'bulk', script: 'hang' }),
    stage.retained({ name: 'kept', tenant: 'acme' }),
    stage.system.createReadyCluster({ name: 'plain', annotations: { note: HOSTILE }, labels: { env: 'prod' } }),
  ]);
  clusters = { forced, first, hung, kept, plain };
});

describe('the server', () => {
  it('gives the page to anyone, under a strict policy with a new nonce each time', async () => {
    const anyone = stage.system.api.as(null);
    const pages = await Promise.all(
      ['/', '/clusters/new', '/stuck?tenant=a', '/retained', '/leaks'].map((path) => anyone.get(path)),
    );
    const policies = pages.map(({ headers }) => headers.get('content-security-policy'));

    for (const page of pages) expect(bodyOf(page, 200)).toContain('<div id="root">');
    for (const policy of policies)
      expect(policy).toMatch(/^default-src 'none'; script-src 'self';.*frame-ancestors 'none'/);
    expect(policies.join()).not.toMatch(/unsafe|\*|https?:/);
    expect(new Set(policies).size).toBe(pages.length);
    const script = await anyone.get(/src="(\/assets\/[^"]+)"/.exec(pages[0].body)[1]);
    expect(script.headers.get('content-encoding')).toBe('gzip');
    expect(script.headers.get('cache-control')).toContain('immutable');
  });

  it.each(['/v1/nothing', '/v1/cluster/1', '/assets/nothing.js', '/nothing'])(
    'answers %s with a problem',
    async (path) => {
      const reply = await stage.system.api.get(path, { headers: { accept: 'text/html' } });
      expect(reply).toMatchObject({ status: 404, body: { code: 'not_found' } });
    },
  );
});

describe('on call', () => {
  it('finds a stuck deletion, forces it, and resolves its leak', () =>
    stage.visit('/', async (page) => {
      await sees(panel(page, 'Needs a person'), 'leaky');
      expect(page.url()).not.toContain('token');
      await expectUsable(page);
      await page.getByRole('link', { name: 'Force needs approval' }).click();
      await row(page, 'leaky').waitFor();
      expect(await row(page, 'bulk-hung').count()).toBe(0);
      await expectUsable(page);

      await row(page, 'leaky').getByRole('link').click();
      await sees(panel(page, 'Diagnosis'), 'This deletion has raised “invalid cloud credentials”');
      expect(await page.locator('[aria-current=step]').innerText()).toContain('Needs a person');
      await panel(page, 'History').getByText('Evidence').first().click();
      await expectUsable(page);

      await button(page, 'Force').click();
      const dialog = page.getByRole('dialog');
      await sees(dialog, /cannot be undone/);
      await dialog.getByLabel('to confirm').fill('leaky');
      expect(await button(dialog, 'Force').isDisabled()).toBe(true);
      await dialog.getByLabel('Reason').fill('The account is closed');
      await dialog.getByLabel('to confirm').fill('leak');
      await dialog.getByLabel('to confirm').press('Enter');
      expect(await button(dialog, 'Force').isDisabled()).toBe(true);
      await dialog.getByLabel('to confirm').fill('leaky');
      expect(await axeFindings(page)).toEqual([]);
      await button(dialog, 'Force').click();
      await seesState(page, 'Deleted');
      const requests = (await stage.system.transitions(clusters.forced)).filter(
        ({ reason }) => reason === 'force_requested',
      );
      expect(requests).toMatchObject([{ actor: 'admin', message: 'The account is closed' }]);

      await page.getByRole('link', { name: 'See its leak report' }).click();
      await sees(panel(page, 'leaky'), clusters.forced.shoot.technicalId);
      await expectUsable(page);
      await button(page, 'Resolve').click();
      await dialog.getByLabel('Reason').fill('Removed by hand');
      await dialog.getByLabel('to confirm').fill('leaky');
      await button(dialog, 'Resolve').click();
      await sees(panel(page, 'leaky'), /by admin/);
      expect(await stage.system.api.listAll('/v1/admin/leaks')).toMatchObject([{ resolvedBy: 'admin' }]);
      await page.getByRole('link', { name: 'See the reports of all clusters' }).click();
      await sees(page, 'No leak is open');
      await choose(page, 'Show', 'Resolved');
      await panel(page, 'leaky').waitFor();
    }));

  it('previews a bulk force, and sends it only to what the preview accepted', () =>
    stage.visit('/stuck?tenant=bulk', async (page) => {
      await page.getByLabel('Select this page').check();
      await button(page, 'Force').click();
      const dialog = page.getByRole('dialog');
      await sees(dialog, '1 of 2 clusters would accept it');
      await sees(dialog, /Cannot force cluster bulk-hung. Gardener reports no error/);
      expect((await stage.system.transitions(clusters.first)).map(({ reason }) => reason)).not.toContain(
        'force_requested',
      );

      await dialog.getByLabel('Reason').fill('The tenant has left');
      await dialog.getByLabel('to confirm').fill('bulk-a');
      const sent = page.waitForRequest('**/v1/admin/escalations');
      await button(dialog, 'Force 1 cluster').click();
      expect((await sent).postDataJSON()).toMatchObject({ clusterIds: [clusters.first.id], dryRun: false });
      await row(page, 'bulk-a').waitFor({ state: 'detached' });
      await stage.system.waitFor(clusters.first, 'deleted');

      await row(page, 'bulk-hung').getByRole('link').click();
      await sees(panel(page, 'Actions'), 'Gardener reports no error.');
      expect(await button(page, 'Force').isDisabled()).toBe(true);
    }));

  it('warns of a pause that matches no cluster', () =>
    stage.visit('/', async (page) => {
      await button(page, 'Start a pause').click();
      await page.getByLabel('Only this policy').fill('default');
      await page.getByLabel('Only this tenant').fill('misspelled');
      await confirm(page, 'Pause', { reason: 'Audit' });
      await sees(page, 'This pause stops nothing now');
      const pauses = await stage.system.api.listAll('/v1/admin/pauses');
      expect(pauses).toMatchObject([{ scope: 'force', policy: 'default', tenant: 'misspelled' }]);
      bodyOf(await stage.system.api.delete(`/v1/admin/pauses/${pauses[0].id}`), 200);
    }));

  it('starts and lifts a pause by keyboard, opens Bull Board with no second login, and signs out of both', () =>
    stage.visit('/', async (page) => {
      await button(page, 'Start a pause').press('Enter');
      await eventually(() => page.evaluate('document.activeElement.tagName === "TEXTAREA"'));
      await page.keyboard.type(HOSTILE);
      for (const key of ['Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
      await sees(panel(page, 'Pauses'), HOSTILE);
      await eventually(() => page.evaluate('document.activeElement.textContent === "Start a pause"'));
      expect(await page.locator('#planted').count()).toBe(0);
      await button(page, 'Lift').press('Enter');
      await eventually(() => page.evaluate('document.activeElement.closest("[role=dialog]") !== null'));
      await button(page.getByRole('dialog'), 'Lift').press('Enter');
      await sees(page, 'No pause is on');

      const [board] = await Promise.all([page.waitForEvent('popup'), button(page, 'Open Bull Board').click()]);
      await sees(board, 'deprovisioning');
      await board.goto('/admin/queues/queue/deprovisioning?status=completed');
      await sees(board, /\w \((bulk|default|acme)\)/);
      expect(await board.getByRole('link', { name: "The cluster's page" }).first().getAttribute('href')).toMatch(
        /^\/clusters\/[\da-f-]{36}$/,
      );
      await board.close();

      await button(page, 'admin').click();
      await button(page, 'Sign out').click();
      await sees(page, 'Sign in to shootkeeper');
      expect(await page.evaluate('sessionStorage.length')).toBe(0);
      // The page does not wait long for the api to end the session.
      await untilPasses(async () => expect((await page.request.get('/admin/queues')).status()).toBe(401));
    }));
});

describe('clusters', () => {
  it('keeps filters in the URL, and shows a change as it happens, without polling', () =>
    stage.visit('/clusters', async (page) => {
      await row(page, 'kept').waitFor();
      await expectUsable(page);
      await page.keyboard.press('/');
      await page.keyboard.type('pla');
      await page.getByLabel('Labels').fill('env=prod');
      await page.waitForURL((url) => url.searchParams.get('search') === 'pla' && url.searchParams.has('label'));
      // Polling runs on intervals, so without them only the event stream can bring the change.
      await page.addInitScript('window.setInterval = () => 0');
      await page.reload();
      await sees(page, '1 cluster');
      await sees(page.getByRole('status', { name: 'Updates' }), 'Live');
      expect(await page.getByRole('searchbox').inputValue()).toBe('pla');

      bodyOf(await stage.system.api.post(`/v1/clusters/${clusters.plain.id}/hibernate`), 202);
      await sees(row(page, 'plain'), 'Hibernated');

      await row(page, 'plain').getByRole('link').click();
      await sees(panel(page, 'Details'), `note=${HOSTILE}`);
      expect(await page.locator('#planted').count()).toBe(0);
    }));

  it('filters by state and by attention, from the overview too, and clears the filters', () =>
    stage.visit('/', async (page) => {
      const lists = (names: string[]) =>
        untilPasses(async () =>
          expect((await page.getByRole('row').getByRole('link').allInnerTexts()).toSorted()).toEqual(names),
        );
      await panel(page, 'Clusters by state').getByRole('link', { name: 'Retained' }).click();
      await lists(['kept']);
      await choose(page, 'State', 'Deleting');
      await row(page, 'bulk-hung').waitFor();
      await page.keyboard.press('Escape');
      await choose(page, 'Attention', 'Cannot be forced');
      await lists(['bulk-hung']);
      await button(page, 'Clear filters').click();
      await row(page, 'plain').waitFor();
    }));

  it('pages through a long list', () =>
    stage.visit('/clusters', async (page) => {
      await inPagesOfOne(page, '/v1/clusters');
      await page.reload();
      const [first, second] = await stage.system.api.listAll('/v1/clusters');
      await button(page, 'Next').click();
      await row(page, second.name).waitFor();
      expect(page.url()).toContain('cursor=');
      await button(page, 'Previous').click();
      await row(page, first.name).waitFor();
    }));

  it("lets a tenant's provisioner restore, create from a plan and delete, and says what it may not do", async () => {
    const plan = { spec: specWithWorkers(), overridable: ['region', 'provider.workers'] };
    bodyOf(await stage.system.api.put('/v1/admin/plans/small', plan), 200);
    const { token } = await stage.token('acme-bot', 'provisioner', 'acme');
    await stage.visit(
      '/stuck',
      async (page) => {
        const dialog = page.getByRole('dialog');
        await sees(page, 'Your token is for the tenant acme alone');
        await page.getByRole('link', { name: 'Retained' }).click();
        await sees(row(page, 'kept'), '6d 23h left');
        await expectUsable(page);
        await button(page, 'Restore kept').press('Tab');
        await sees(page.getByRole('tooltip'), 'This needs an operator or an admin, and you are a provisioner.');
        await button(page, 'Restore kept').click();
        await button(dialog, 'Restore').click();
        await sees(page, 'No cluster is retained');
        expect((await stage.system.waitFor(clusters.kept, 'ready')).deletion).toBeNull();

        await page.getByRole('link', { name: 'Clusters', exact: true }).click();
        await row(page, 'kept').waitFor();
        expect(await row(page, 'plain').count()).toBe(0);
        await button(page, 'Create cluster').click();
        // The list may still be on show, and the label of its search box starts with "Name" too.
        await page.getByRole('textbox', { name: /^Name\b/ }).fill('fresh');
        await page.getByLabel('region').selectOption('local-2');
        await button(page, 'Create').click();
        await seesState(page, 'Ready');
        const [created] = await stage.system.api.listAll('/v1/clusters?name=fresh');
        expect(created).toMatchObject({ tenant: 'acme', plan: 'small', spec: { region: 'local-2' } });

        await button(page, 'Kubeconfig').click();
        const download = page.waitForEvent('download');
        await button(dialog, 'Download').click();
        expect(readFileSync(await (await download).path(), 'utf8')).toContain('current-context');

        await button(page, 'Delete').click();
        await dialog.getByLabel('Reason').fill(HOSTILE);
        await dialog.getByLabel('to confirm').fill('fresh');
        await button(dialog, 'Delete').click();
        await sees(panel(page, 'History'), HOSTILE);
        expect(await page.locator('#planted').count()).toBe(0);
        await stage.system.waitFor(created, 'deleted');
      },
      token,
    );
  });
});

it('skips to the content, keeps the chosen colours, and links to the API reference', () =>
  stage.visit('/retained', async (page) => {
    await button(page, 'Skip to content').press('Enter');
    expect(await page.evaluate('document.activeElement.closest("main") !== null')).toBe(true);
    await button(page, 'Switch to dark colours').click();
    await page.reload();
    await page.locator('html[data-mantine-color-scheme=dark]').waitFor();
    const reference = await page.getByRole('link', { name: 'API reference' }).getAttribute('href');
    expect((await page.request.get(reference)).status()).toBe(200);
  }));

describe('a session', () => {
  it('starts with a valid token, shows errors, and ends when the token is revoked', async () => {
    const { id, token } = await stage.token('reader', 'viewer');
    await stage.visit(
      `/clusters/${clusters.hung.id}`,
      async (page) => {
        await page.getByLabel(/^Token/).fill('not-a-token');
        await button(page, 'Sign in').click();
        await sees(page.getByRole('alert'), /token/);
        await expectUsable(page);
        await page.getByLabel(/^Token/).fill(token);
        await button(page, 'Sign in').click();
        await sees(panel(page, 'Actions'), 'This needs an operator or an admin, and you are a viewer.');
        expect(await panel(page, 'Actions').getByRole('button', { disabled: false }).count()).toBe(0);

        // A stream that opens reads everything again, which would clear the error below by itself.
        await sees(page.getByRole('status', { name: 'Updates' }), 'Live');
        await page.setViewportSize(PHONE);
        await page.route('**/v1/admin/leaks*', (route) => route.abort());
        await button(page, 'Menu').click();
        await page.getByRole('link', { name: 'Leaks' }).click();
        await sees(page.getByRole('alert'), 'shootkeeper does not answer');
        await page.unrouteAll();
        await button(page, 'Try again').click();
        await page.getByRole('alert').waitFor({ state: 'detached' });

        const otherTab = await page.context().newPage();
        await otherTab.goto('/clusters/0b5c1f4e-0000-4000-8000-000000000000');
        await sees(otherTab, 'There is no such cluster');
        await otherTab.close();

        bodyOf(await stage.system.api.delete(`/v1/admin/tokens/${id}`), 200);
        await sees(page.getByRole('alert'), 'You are signed out');
      },
      null,
    );
  });
});

describe('an identity provider', () => {
  it('signs a person in, who picks a tenant, comes back to the page, and stays signed in past the token', async () => {
    const provider = await startIdentityProvider({ ada: ['sso-a', 'sso-b'] });
    try {
      for (const [tenant, role] of [
        ['sso-a', 'provisioner'],
        ['sso-b', 'viewer'],
      ]) {
        bodyOf(await stage.system.api.put(`/v1/admin/tenants/${tenant}`, { groups: { [role]: [tenant] } }), 200);
      }
      await stage.system.createCluster({ name: 'theirs', tenant: 'sso-b' });
      await stage.visitWith(provider, '/clusters?search=theirs', async (page) => {
        const signInAs = async (user: string) => {
          await button(page, 'Continue with your identity provider').click();
          await page.getByLabel('User').fill(user);
          await button(page, 'Continue').click();
        };
        await signInAs('nobody');
        await sees(page, 'No such user');
        await expectUsable(page);
        await page.goto('/clusters?search=theirs');
        await signInAs('ada');
        await page.getByLabel('Work in').waitFor();
        await expectUsable(page);
        await page.getByLabel('Work in').selectOption({ label: 'sso-b (viewer)' });
        await row(page, 'theirs').waitFor();
        expect(page.url()).toMatch(/\/clusters\?search=theirs$/);

        // Only a renewal can replace a token that the api refuses.
        await page.evaluate(`sessionStorage.setItem('shootkeeper.session', JSON.stringify(
          { ...JSON.parse(sessionStorage.getItem('shootkeeper.session')), token: 'expired', renewAt: 0 }))`);
        await page.reload();
        await row(page, 'theirs').waitFor();
        await button(page, 'oidc:ada@example.com').click();
        await page.getByLabel('Work in').selectOption({ label: 'sso-a (provisioner)' });
        await row(page, 'theirs').waitFor({ state: 'detached' });
        await button(page, 'oidc:ada@example.com').click();
        await button(page, 'Sign out').click();
        await button(page, 'Continue with your identity provider').waitFor();
      });
    } finally {
      provider.close();
    }
  });
});
