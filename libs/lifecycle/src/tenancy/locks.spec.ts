import { aPlan, aSpec, NODES } from '../testing/plans.js';
import { brokenLocks, isLocked, lockFault, locksOf } from './locks.js';

const plan = aPlan({ parameters: { nodes: { path: NODES }, place: { path: 'region' } } });

it("joins the plan's locks, an admin's and the tenant's labels", () => {
  const terms = { parameters: {}, locked: ['expiresAt', 'labels.team'], tenantLabels: { team: 'a', cost: 'b' } };
  expect(locksOf({ terms }, { locked: ['spec.region'] })).toEqual([
    'spec.region',
    'expiresAt',
    'labels.team',
    'labels.cost',
  ]);
  expect(locksOf({ terms }, null)).toEqual(['expiresAt', 'labels.team', 'labels.cost']);
});

it.each([
  ['parameters', ['spec', 'region'], true],
  ['parameters.place', ['spec', 'region'], true],
  ['parameters.nodes', ['spec', 'region'], false],
  ['spec.provider', ['spec', 'provider', 'type'], true],
  ['spec.provider.type', ['spec', 'provider'], false],
  ['labels.example.com/a', ['labels', 'example.com/a'], true],
  ['spec.provider.workers.maximum', ['spec', 'provider', 'workers', { name: 'pool' }, 'maximum'], true],
  [`spec.${NODES}`, ['spec', 'provider', 'workers', { name: 'other' }, 'maximum'], false],
])('the lock %s covers %j: %s', (lock, path, covers) => {
  expect(isLocked([lock], plan, path)).toBe(covers);
});

it.each([
  ['parameters.other', 'names no parameter of the plan'],
  ['labels.any', null],
  ['spec.custom', null],
  ['spec.regoin', expect.any(String)],
])('says whether the lock %s covers nothing', (lock, fault) => {
  expect(lockFault(lock, plan, aSpec({ custom: 1 }))).toEqual(fault);
});

it.each([
  [{}, [], []],
  [{ deletionProtection: true }, [], ['deletionProtection']],
  [{ expiresAt: '2030-01-01T00:00:00.000Z' }, [], ['expiresAt']],
  [{}, [['spec', 'region']], ['parameters']],
  [{ spec: aSpec({ dns: { domain: 'a' } }) }, [['spec', 'dns']], ['spec.dns.domain']],
  [{ spec: aSpec({ dns: {} }) }, [['spec', 'dns']], []],
])('finds the locks that %j breaks by writing %j', (changes, written, broken) => {
  const before = { spec: aSpec(), labels: {}, annotations: {}, deletionProtection: false, expiresAt: null };
  const locks = ['deletionProtection', 'expiresAt', 'parameters', 'spec.dns.domain'];
  expect(brokenLocks(locks, plan, { before, after: { ...before, ...changes }, written })).toEqual(broken);
});
