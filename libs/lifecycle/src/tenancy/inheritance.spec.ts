import { NO_TERMS } from '../model/plan.js';
import { aPlan, aPool, aSpec, NODES } from '../testing/plans.js';
import { labelsUnder, specUnder } from './inheritance.js';

const aCluster = (fields: object, terms = {}): any => ({ shoot: null, ...fields, terms: { ...NO_TERMS, ...terms } });
const purpose = (value: string) => aSpec({ purpose: value });
const pools = (...workers: any[]) => aSpec({}, workers);

describe('a revision', () => {
  it.each<[string, any, any, any, string[], any]>([
    ['changes what the cluster left alone', purpose('a'), purpose('a'), purpose('b'), ['purpose'], purpose('b')],
    ['removes what the plan dropped', purpose('a'), purpose('a'), aSpec(), [], aSpec()],
    ['keeps an override', purpose('a'), purpose('own'), purpose('b'), ['purpose'], purpose('own')],
    ['keeps a removal', purpose('a'), aSpec(), purpose('b'), ['purpose'], aSpec()],
    ["keeps an admin's exception", purpose('a'), purpose('own'), purpose('a'), [], purpose('own')],
    ['ends an exception when it changes that field', purpose('a'), purpose('own'), purpose('b'), [], purpose('b')],
    [
      "keeps the cluster's own pool, in its place",
      aSpec(),
      pools(aPool({ name: 'own' }), aPool()),
      pools(aPool({ maximum: 5 })),
      ['provider.workers'],
      pools(aPool({ name: 'own' }), aPool({ maximum: 5 })),
    ],
    [
      'leaves out a pool that the cluster removed',
      aSpec(),
      pools(aPool({ name: 'own' })),
      pools(aPool({ maximum: 5 })),
      ['provider.workers'],
      pools(aPool({ name: 'own' })),
    ],
    [
      'removes a pool that the cluster had resized',
      aSpec(),
      pools(aPool({ maximum: 9 })),
      pools(aPool({ name: 'next' })),
      ['provider.workers'],
      pools(aPool({ name: 'next' })),
    ],
    [
      'wakes no cluster',
      aSpec({ hibernation: { enabled: true } }),
      aSpec({ hibernation: { enabled: true } }),
      aSpec(),
      [],
      aSpec({ hibernation: { enabled: true } }),
    ],
  ])('%s', (_name, base, spec, next, overridable, expected) => {
    expect(specUnder(aPlan({ spec: next, overridable }), aPlan({ spec: base }), aCluster({ spec })).spec).toEqual(
      expected,
    );
  });

  it('carries a parameter to the field that it has now', () => {
    const base = aPlan({ parameters: { n: { path: NODES } } });
    const plan = aPlan({
      spec: pools(aPool(), aPool({ name: 'b' })),
      parameters: { n: { path: 'provider.workers[b].maximum' } },
    });
    const cluster = aCluster({ spec: pools(aPool({ maximum: 9 })) }, { parameters: { n: 9, dropped: 1 } });
    expect(specUnder(plan, base, cluster)).toEqual({
      spec: pools(aPool(), aPool({ name: 'b', maximum: 9 })),
      parameters: { n: 9 },
    });
  });

  it('of another plan drops a choice that only the first plan offered', () => {
    const left = aPlan({ spec: purpose('a'), overridable: ['purpose'] });
    expect(specUnder(aPlan({ spec: purpose('a') }), left, aCluster({ spec: purpose('own') }), left).spec).toEqual(
      purpose('a'),
    );
  });

  it.each([
    ['1.35.1', '1.34', '1.33'],
    ['1.34.3', '1.34.1', '1.33'],
    ['1.34.3', '1.34', '1.34'],
    ['1.33.5', '1.34', '1.34'],
  ])('makes a cluster that runs %s, under a plan of %s, ask for %s', (running, wanted, expected) => {
    const at = (version: string) => aSpec({ kubernetes: { version } });
    const cluster = aCluster({ spec: at('1.33'), shoot: { metadata: {}, spec: at(running) } });
    expect(specUnder(aPlan({ spec: at(wanted) }), aPlan({ spec: at('1.33') }), cluster).spec).toEqual(at(expected));
  });
});

it.each<[string, string, object, object, object, string | undefined]>([
  ['follows its plan', 'old', { labels: { k: 'new' } }, {}, {}, 'new'],
  ['goes when its plan drops it', 'old', {}, {}, {}, undefined],
  ['stays as its owner changed it', 'own', { labels: { k: 'new' } }, {}, {}, 'own'],
  ['follows a plan that locks it', 'own', { labels: { k: 'new' }, locked: ['labels.k'] }, {}, {}, 'new'],
  ["follows its tenant over its owner's value", 'own', { labels: { k: 'old' } }, {}, { k: 't' }, 't'],
  ["stays as an admin changed it while the tenant's is the same", 'own', {}, { k: 't' }, { k: 't' }, 'own'],
  ["falls back to its plan's when the tenant drops it", 't', { labels: { k: 'old' } }, { k: 't' }, {}, 'old'],
])('a label %s', (_name, value, plan, tenantLabels, next: any, expected) => {
  const cluster = aCluster({ labels: { k: value } }, { tenantLabels });
  expect(labelsUnder(plan, { labels: { k: 'old' } }, next, cluster)).toEqual({ k: expected });
});
