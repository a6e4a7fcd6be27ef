import { changedPaths } from '../spec/paths.js';
import { aPlan, aPool, aSpec, NODES, SIZE } from '../testing/plans.js';
import { expiryAfterRestore, outlivesPlan } from './lifetime.js';
import { brokenLocks, type Lockable } from './locks.js';
import { exceededLimit, nodesOf, unrestrictedTenant } from './tenant.js';

describe('a lock', () => {
  const plan = aPlan({ parameters: { nodes: { path: NODES } } });
  const before: Lockable = {
    spec: aSpec(),
    labels: { 'a.b/c': 'x' },
    annotations: {},
    deletionProtection: true,
    expiresAt: null,
  };
  const pools = (...workers: any[]) => ({ spec: aSpec({}, workers) });
  const large = { machine: { type: 'large' } };

  it.each<[string, string, object, boolean]>([
    ['labels.a.b/c', 'removing that label', { labels: {} }, true],
    ['labels.a', 'removing a label whose key starts alike', { labels: {} }, false],
    ['labels.new', 'adding that label', { labels: { ...before.labels, new: '' } }, true],
    ['annotations', 'adding any annotation', { annotations: { a: 'b' } }, true],
    ['deletionProtection', 'turning it off', { deletionProtection: false }, true],
    ['expiresAt', 'another setting', { deletionProtection: false }, false],
    [`spec.${SIZE}`, 'changing it', pools(aPool(large)), true],
    [`spec.${SIZE}`, 'resizing its pool', pools(aPool({ maximum: 9 })), false],
    [`spec.${SIZE}`, 'adding another pool', pools(aPool(), aPool({ name: 'b', ...large })), false],
    [`spec.${SIZE}`, 'renaming its pool', pools(aPool({ name: 'b' })), true],
    [`spec.${SIZE}`, 'a second pool of the same name', pools(aPool(), aPool(large)), true],
    [`spec.${SIZE}`, 'replacing a parent with a text', { spec: aSpec({ provider: 'none' }) }, true],
    ['spec.provider.workers.machine', 'adding another pool', pools(aPool(), aPool({ name: 'b' })), true],
    ['spec.provider.workers.zones', 'adding a pool without that field', pools(aPool(), aPool({ name: 'b' })), false],
    ['parameters.nodes', "changing the parameter's field", pools(aPool({ maximum: 9 })), true],
    ['parameters', 'changing another field', pools(aPool(large)), false],
  ])('on %s, by %s (%j), is broken: %s', (lock, _name, change, isBroken) => {
    const after = { ...before, ...change };
    expect(brokenLocks([lock], plan, { before, after, written: changedPaths(before, after) })).toEqual(
      isBroken ? [lock] : [],
    );
  });
});

describe('a lifetime of 100 seconds', () => {
  const plan = aPlan({ lifetime: { maxSeconds: 100 } });
  const at = (seconds: number | null) => (seconds === null ? null : new Date(seconds * 1000).toISOString());
  const cluster = (expiry: number | null) => ({ createdAt: at(0)!, expiresAt: at(expiry) });

  it.each([
    [50, 100, false],
    [50, 101, true],
    [50, null, true],
    [200, 150, false],
    [200, 201, true],
    [null, null, false],
    [null, 500, false],
  ])('is outlived by going from %s to %s: %s', (from, to, expected) => {
    expect(outlivesPlan(plan, cluster(to), at(from))).toBe(expected);
  });

  it.each([
    [50, 49, 50],
    [50, 50, 100],
    [50, 100, null],
    [null, 10, null],
  ])('gives a cluster that expires at %s, restored at %s, the expiry %s', (expiry, now, expected) => {
    expect(expiryAfterRestore(plan, cluster(expiry), at(now)!)).toBe(at(expected));
  });
});

describe('a quota', () => {
  const tenant = { ...unrestrictedTenant('a'), limits: { clusters: 2, nodes: 10 } };

  it.each([
    [[1, 5], [1, 5], undefined],
    [[2, 5], [1, 0], 'clusters'],
    [[2, 5], [0, 6], 'nodes'],
    [[9, 99], [0, 0], undefined],
    [[9, 99], [0, -1], undefined],
    [[1, 99], [1, 0], undefined],
  ])('with the usage %j and the growth %j is exceeded at %s', (used, added, expected) => {
    const usage = ([clusters, nodes]: number[]) => ({ clusters, nodes });
    expect(exceededLimit(tenant, usage(used), usage(added))).toBe(expected);
  });

  it('lets no pool make room for another', () => {
    expect(nodesOf(aSpec({}, [aPool({ maximum: 7 }), aPool({ maximum: -7 }), aPool({ maximum: null })]))).toBe(7);
  });
});
