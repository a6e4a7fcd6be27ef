import type { Page } from 'playwright-core';
import { specWithWorkers } from '../../apps/devstack/src/garden/index.js';
import { storeSamples } from '../../apps/devstack/src/samples.js';
import { bodyOf, untilPasses } from '../support/index.js';
import { button, expectUsable, panel, row, sees, seesState, axeFindings } from './browser.js';
import { confirm } from './cluster-page.js';
import { useStage } from './stage.js';

const stage = useStage({ projects: 3 });
const put = async (path: string, body: object) => bodyOf(await stage.system.api.put(`/v1/admin/${path}`, body), 200);
const named = (name: string) => stage.system.api.listAll(`/v1/clusters?name=${name}`);
const field = (page: Page, label: string) => page.getByLabel(label, { exact: true });
const nameField = (page: Page) => page.getByRole('textbox', { name: /^Name/ });
const choices = (page: Page, label: string) => field(page, label).locator('option').allInnerTexts();

/** Waits until this field, and no other, is marked, with the message beside it and the focus in it. */
function seesFault(page: Page, label: string, message: RegExp) {
  const marked = `[...document.querySelectorAll('[aria-invalid=true]')].map((input) => ({
    label: input.labels[0].textContent.replace(' *', ''),
    hasFocus: input === document.activeElement,
    message: input.getAttribute('aria-describedby').split(' ').map((id) => document.getElementById(id)?.textContent).join(),
  }))`;
  return untilPasses(async () =>
    expect(await page.evaluate(marked)).toEqual([{ label, hasFocus: true, message: expect.stringMatching(message) }]),
  );
}

const [MINIMUM, MAXIMUM] = ['minimum', 'maximum'].map((key) => `provider.workers[pool].${key}`);
let team: string;

beforeAll(async () => {
  const { api } = stage.system;
  await storeSamples(async (method, path, body) =>
    bodyOf(await (method === 'PUT' ? api.put(path, body) : api.get(path)), 200),
  );
  const spec: any = { ...specWithWorkers(), kubernetes: { version: '1.33.5' } };
  const overridable = [
    'provider.workers.minimum',
    'provider.workers.maximum',
    'kubernetes.version',
    'region',
    'purpose',
  ];
  await put('plans/open', { spec, overridable, parameters: { size: { path: 'provider.workers[pool].machine.type' } } });
  const zoned = structuredClone(spec);
  zoned.provider.workers[0].zones = ['local-c'];
  await put('plans/zoned', {
    spec: zoned,
    overridable: ['region', 'provider.workers.machine.type'],
    deletionProtection: true,
    lifetime: { maxSeconds: 86_400 },
    locked: ['deletionProtection'],
  });
  await put('tenants/team', { plans: ['open', 'zoned'], namespaces: stage.system.garden.namespaces.slice(0, 2) });
  team = (await stage.token('team-bot', 'provisioner', 'team')).token;
});

const asTeam = (path: string, visit: (page: Page) => Promise<void>) => stage.visit(path, visit, team);

describe('the create form', () => {
  it.concurrent(
    "shows each fault at its field, creates nothing until all is right, and then sets a pool's size",
    async () => {
      const holder = await stage.system.createCluster({ name: 'taken', tenant: 'team', externalId: 'x-1' });
      await asTeam('/clusters/new', async (page) => {
        const create = () => button(page, 'Create').click();
        await nameField(page).fill('sized');
        await field(page, MINIMUM).fill('6');
        await create();
        await seesFault(page, MINIMUM, /above the pool's maximum of 3/);
        await expectUsable(page);
        await field(page, MAXIMUM).fill('7');

        await page.getByText('The whole spec').click();
        const yaml = await field(page, 'Spec as YAML').inputValue();
        await field(page, 'Spec as YAML').fill(yaml.replace('1.33.5', 'v1.34'));
        await create();
        await seesFault(page, 'kubernetes.version', /no "v" in front/);
        await field(page, 'kubernetes.version').selectOption('1.34.3');

        await field(page, 'Spec as YAML').fill('a: [');
        await create();
        await seesFault(page, 'Spec as YAML', /not valid YAML/);
        await field(page, 'Spec as YAML').fill(yaml);

        await field(page, 'External id').fill('x-1');
        await create();
        await seesFault(page, 'External id', /has this externalId/);
        await field(page, 'External id').fill('');
        await nameField(page).fill('taken');
        await create();
        await seesFault(page, 'Name', /is taken/);
        expect(await page.getByRole('link', { name: 'in the way' }).getAttribute('href')).toContain(holder.id);
        expect(await named('sized')).toEqual([]);

        await nameField(page).fill('sized');
        await field(page, 'size').selectOption('local-large');
        await button(page, 'Create').dblclick();
        await seesState(page, 'Ready');
        const workers = [{ name: 'pool', minimum: 6, maximum: 7, machine: { type: 'local-large' } }];
        expect(await named('sized')).toMatchObject([
          { spec: { provider: { workers } }, parameters: { size: 'local-large' } },
        ]);
      });
    },
  );

  it.concurrent("offers the plan's defaults, marks deprecated versions, and lists only what can work", () =>
    asTeam('/clusters/new', async (page) => {
      expect(await field(page, MAXIMUM).inputValue()).toBe('3');
      expect(await field(page, MAXIMUM).getAttribute('inputmode')).toBe('numeric');
      expect(await field(page, 'kubernetes.version').inputValue()).toBe('1.33.5');
      expect((await choices(page, 'kubernetes.version')).toSorted()).toEqual([
        '1.33.2 (deprecated)',
        '1.33.5',
        '1.34.1 (deprecated)',
        '1.34.3',
        '1.35.1',
        '1.36.0 (preview)',
      ]);
      expect(await choices(page, 'region')).toEqual(['local', 'local-2']);
      expect(await choices(page, 'Namespace')).toEqual(stage.system.garden.namespaces.slice(0, 2).toSorted());
      expect(await choices(page, 'Plan')).toEqual(['open', 'zoned']);

      await field(page, 'Plan').selectOption('zoned');
      await untilPasses(async () => expect(await choices(page, 'region')).toEqual(['local']));
      expect(await choices(page, 'provider.workers[pool].machine.type')).toEqual(['local']);
      const protection = page.getByLabel('Protect it');
      expect([await protection.isChecked(), await protection.isDisabled()]).toEqual([true, true]);
      expect(await field(page, 'Expires').inputValue()).toMatch(/^\d{4}-/);
      await nameField(page).fill('zoned');
      await field(page, 'Expires').fill('2999-01-01T00:00');
      await button(page, 'Check with the garden').click();
      await seesFault(page, 'Expires', /no later than/);
    }),
  );

  it.concurrent(
    'drops the answer of a check if a field has changed meanwhile, and creates nothing that Gardener refuses',
    () =>
      asTeam('/clusters/new', async (page) => {
        const held = Promise.withResolvers<void>();
        await page.route('**/v1/clusters?dryRun=true', (route) => held.promise.then(() => route.continue()), {
          times: 1,
        });
        await nameField(page).fill('stale');
        const sent = page.waitForRequest('**/v1/clusters?dryRun=true');
        await button(page, 'Check with the garden').click();
        const request = await sent;
        await field(page, MINIMUM).fill('9');
        held.resolve();
        const answer = await request.response();
        await answer.finished();
        expect(answer.ok()).toBe(true);
        // Going back to what was checked shows that the page has the answer.
        await field(page, MINIMUM).fill('2');
        await sees(page, 'The garden would accept it');
        await field(page, MINIMUM).fill('9');
        expect(await page.getByText('The garden would accept it').count()).toBe(0);

        await field(page, MINIMUM).fill('2');
        await stage.system.garden.admin.createShoot({ name: 'stale' });
        await button(page, 'Create').click();
        await seesFault(page, 'Name', /A Shoot named stale exists/);
        expect(await named('stale')).toEqual([]);
      }),
  );

  it.concurrent('works at once with the tenant and the plan of the dev stack', () =>
    stage.visit('/clusters/new', async (page) => {
      await nameField(page).fill('first');
      // The form takes up the tenant after a pause. Create is then off until the choices are back, and drops a click.
      await Promise.all([
        page.waitForResponse(/\/v1\/plans\/small\/schema\?.*tenant=team-a/),
        page
          .getByRole('combobox', { name: 'Tenant' })
          .fill('team-a')
          .then(() => field(page, 'Plan').selectOption('small')),
      ]);
      await field(page, 'nodes').fill('6');
      await button(page, 'Create').click();
      await seesFault(page, 'nodes', /must be at most 5/);
      await field(page, 'nodes').fill('4');
      const namespace = stage.system.garden.namespaces[2];
      await field(page, 'Namespace').selectOption(namespace);
      await button(page, 'Create').click();
      await seesState(page, 'Ready');
      expect(await named('first')).toMatchObject([
        { namespace, tenant: 'team-a', plan: 'small', parameters: { nodes: 4 } },
      ]);
    }),
  );
});

describe('a running cluster', () => {
  it.concurrent("is changed only as previewed, and never over someone else's change", async () => {
    const cluster = await stage.system.createReadyCluster({ name: 'grown', tenant: 'team', plan: 'open' });
    await asTeam(`/clusters/${cluster.id}`, async (page) => {
      await button(page, 'Change').click();
      await field(page, 'kubernetes.version').selectOption('1.35.1');
      await button(page, 'Preview').click();
      await seesFault(page, 'kubernetes.version', /cannot skip a minor version/);

      bodyOf(await stage.system.api.patch(`/v1/clusters/${cluster.id}`, { labels: { by: 'other' } }), 202);
      await field(page, 'kubernetes.version').selectOption('1.34.3');
      await button(page, 'Preview').click();
      await button(page, 'Start again').click();
      await untilPasses(async () => expect(await field(page, 'Labels').inputValue()).toBe('by=other'));
      await stage.system.waitFor(cluster, 'ready');

      await field(page, MAXIMUM).fill('5');
      await button(page, 'Preview').click();
      await sees(panel(page, 'Preview'), '1 field would change');
      await field(page, 'Labels').fill('env=prod');
      expect(await button(page, 'Apply').isDisabled()).toBe(true);
      await button(page, 'Preview').click();
      await sees(panel(page, 'Preview'), '3 fields would change');
      expect(await page.getByRole('row', { name: MAXIMUM }).innerText()).toMatch(/\s3\s+5\s*$/);
      await expectUsable(page);
      expect((await stage.system.cluster(cluster)).labels).toEqual({ by: 'other' });

      await button(page, 'Apply').click();
      await button(page.getByRole('dialog'), 'Apply').click();
      await page.waitForURL(`**/clusters/${cluster.id}`);
      const changed = await stage.system.waitFor(cluster, ({ shoot }) => shoot.workers[0].maximum === 5);
      expect(changed.labels).toEqual({ env: 'prod' });
    });
  });

  it.concurrent('is changed against its plan only by an admin who overrides it', async () => {
    const cluster = await stage.system.createReadyCluster({ name: 'fixed', plan: 'small' });
    await stage.visit(`/clusters/${cluster.id}/change`, async (page) => {
      await page.getByText('The whole spec').click();
      const yaml = field(page, 'Spec as YAML');
      await field(page, 'nodes').waitFor();
      await yaml.fill(`${await yaml.inputValue()}\npurpose: production`);
      await button(page, 'Preview').click();
      await seesFault(page, 'Spec as YAML', /spec.purpose is fixed by the plan small/);
      await page.getByLabel('Override').check();
      await button(page, 'Preview').click();
      await sees(panel(page, 'Preview'), 'spec.purpose');
      await button(page, 'Apply').click();
      await confirm(page, 'Apply');
      expect((await stage.system.cluster(cluster)).spec.purpose).toBe('production');
    });
  });

  it.concurrent('gets an expiry after a warning that it will be deleted, and loses it again', async () => {
    const cluster = await stage.system.createReadyCluster({ name: 'lent', tenant: 'team', plan: 'open' });
    await asTeam(`/clusters/${cluster.id}`, async (page) => {
      const expire = async (time: string) => {
        await button(page, 'Change').click();
        await field(page, 'Expires').fill(time);
        await button(page, 'Preview').click();
        await button(page, 'Apply').click();
        const question = await page.getByRole('dialog').innerText();
        await confirm(page, 'Apply');
        return { question, expiresAt: (await stage.system.cluster(cluster)).expiresAt };
      };
      expect(await expire('2099-06-15T12:00')).toEqual({
        question: expect.stringMatching(/The cluster will be deleted at 2099-06-1/),
        expiresAt: new Date('2099-06-15T12:00').toJSON(),
      });
      expect(await expire('')).toEqual({ question: expect.not.stringMatching(/deleted|nodes/), expiresAt: null });
    });
  });

  it.concurrent("runs one of Gardener's operations, unless it is being deleted", async () => {
    const cluster = await stage.system.createReadyCluster({
      name: 'rotated',
      tenant: 'team',
      plan: 'open',
      policy: { retentionSeconds: 3600 },
    });
    await asTeam(`/clusters/${cluster.id}`, async (page) => {
      const dialog = page.getByRole('dialog');
      await button(page, 'Run an operation').click();
      await dialog.getByLabel("Gardener's operation").selectOption('rotate-ca-start');
      expect(await axeFindings(page)).toEqual([]);
      await button(dialog, 'Run').click();
      await dialog.waitFor({ state: 'detached' });
      await stage.system.waitFor(
        cluster,
        ({ shoot, state }) => state === 'ready' && shoot.credentials.certificateAuthorities?.phase === 'Prepared',
      );
      await sees(panel(page, 'Credential rotations'), 'Prepared');

      await stage.system.deleteCluster(cluster);
      await seesState(page, 'Retained');
      expect(await button(page, 'Change').isDisabled()).toBe(true);
      expect(await button(page, 'Run an operation').getAttribute('aria-description')).toMatch(/deletion/);
    });
  });
});

it.concurrent('finds the newest cluster, the one deleted last, and one by its id or external id', async () => {
  const made = [];
  for (const name of ['old', 'gone-2', 'gone-1', 'new'])
    made.push(await stage.system.createCluster({ name, tenant: 'finder', externalId: `Order-${name}` }));
  for (const cluster of [made[2], made[1]])
    await stage.system.waitFor(await stage.system.deleteCluster(cluster), 'deleted');
  await stage.visit('/clusters?tenant=finder', async (page) => {
    const lists = (names: string[]) =>
      untilPasses(async () => expect(await page.getByRole('row').getByRole('link').allInnerTexts()).toEqual(names));
    await lists(['old', 'new']);
    await field(page, 'Sort').selectOption('Newest first');
    await lists(['new', 'old']);
    await page.getByRole('searchbox').fill(made[0].id);
    await lists(['old']);
    await page.getByRole('searchbox').fill('Order-new');
    await lists(['new']);
    await page.getByRole('searchbox').fill('GONE');
    await sees(page, /gone-2 was deleted/);
    await expectUsable(page);
    await page.getByRole('link', { name: 'Show them all' }).click();
    await lists(['gone-2', 'gone-1']);
    expect(await row(page, 'gone-2').innerText()).toMatch(/Deleted \w+ ago/);
    expect(await field(page, 'Sort').inputValue()).toBe('-closedAt');
  });
});
