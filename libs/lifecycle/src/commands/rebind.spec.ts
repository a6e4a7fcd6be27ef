import { noWork } from '../model/cluster.js';
import { NO_TERMS } from '../model/plan.js';
import { stage } from '../testing/scenes.js';
import { READY } from '../testing/situations.js';
import { rebind, takeLabels } from './rebind.js';

const { cluster: ready, moment } = stage(READY);
const aCluster = (more = {}) => ({
  ...ready,
  tenant: 'a',
  plan: 'small',
  planRevision: 1,
  labels: {},
  shoot: null,
  ...more,
});
const changeOf = (cluster) => ({
  cluster,
  transitions: [{ reason: 'first' }],
  replacedOperations: ['old'],
  effects: ['effect'],
});
const entry = { reason: 'moved', message: 'It was moved.' };

it('adds a step to the change, unless the binding is the same', () => {
  const change = changeOf(aCluster());
  expect(rebind(change, { tenant: 'a', plan: 'small' }, entry, moment)).toBe(change);
  expect(rebind(change, { tenant: 'b', plan: 'small' }, entry, moment)).toMatchObject({
    ...{ cluster: { tenant: 'b' }, transitions: [{ reason: 'first' }, entry] },
    ...{ replacedOperations: ['old'], effects: ['effect'] },
  });
});

it("lets a refused edit go back to the first plan and parameters, but keeps an admin's locks", () => {
  const unsent = changeOf(aCluster({ work: { ...noWork(), edit: { paths: [] } } }));
  const terms = { ...NO_TERMS, parameters: { nodes: 3 }, locked: ['expiresAt'] };
  const twice = rebind(rebind(unsent, { plan: 'large', terms }, entry, moment), { planRevision: 2 }, entry, moment);
  const basis = { plan: 'small', planRevision: 1, terms: { ...NO_TERMS, locked: ['expiresAt'] } };
  expect(twice.cluster.work.edit).toEqual({ paths: [], basis });
});

describe("a tenant's labels", () => {
  const tenantLabels = { team: 'a' };
  const take = (more) => takeLabels(aCluster(more), { tenantLabels, plan: null, base: null }, moment);

  it('are written to the Shoot, and no refusal takes them back', () => {
    const { cluster, transitions } = take({ shoot: { metadata: {} } });
    const edit = { paths: [['labels', 'team']], before: { labels: tenantLabels }, basis: { terms: { tenantLabels } } };
    expect(cluster).toMatchObject({ labels: tenantLabels, terms: { tenantLabels }, work: { edit } });
    expect(transitions).toMatchObject([
      { reason: 'labels_inherited', evidence: { paths: [expect.stringContaining('team')] } },
    ]);
  });

  it('change nothing a second time', () => {
    expect(take({ labels: tenantLabels, terms: { ...NO_TERMS, tenantLabels } }).transitions).toEqual([]);
  });

  it.each([{ state: 'deleted' }, { shoot: { metadata: { deletionTimestamp: moment.now } } }])(
    'are only noted for %j',
    (going) => {
      const { labels, terms, work } = take(going).cluster;
      expect([labels, terms.tenantLabels, work.edit]).toEqual([{}, tenantLabels, noWork().edit]);
    },
  );
});
