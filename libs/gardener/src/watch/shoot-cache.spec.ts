import { jest } from '@jest/globals';
import * as fc from 'fast-check';
import type { Shoot } from '@app/lifecycle';
import { aShoot, digestOf } from '../testing/shoots.js';
import { MAX_TOMBSTONES, ShootCache, TOMBSTONE_LIFETIME_MS } from './shoot-cache.js';

/** A cache that has listed these Shoots at version 10. */
function cacheOf(...shoots: Shoot[]) {
  const changes: string[] = [];
  const cache = new ShootCache(digestOf, ({ uid, digest, deleted }) =>
    changes.push(`${uid} ${deleted ? 'left' : digest}`),
  );
  list(cache, 10, shoots);
  changes.length = 0;
  return { cache, changes };
}

function list(cache: ShootCache, version: number, shoots: Shoot[], meanwhile = () => {}) {
  cache.beginList();
  meanwhile();
  for (const shoot of shoots) cache.listed(shoot);
  cache.endList(String(version));
}

const a = (version: number, purpose = 'testing') => aShoot('a', version, { purpose });
const successor = (version: number) => aShoot('a', version, { uid: 'uid-new' });

it.each<[string, (cache: ShootCache) => unknown, Shoot | undefined, string[]]>([
  ['stores a change that the digest ignores, silently', (c) => c.changed(a(11)), a(11), []],
  ['reports another digest', (c) => c.changed(a(11, 'x')), a(11, 'x'), ['uid-a x']],
  ['reports a deletion', (c) => c.deleted(a(11)), undefined, ['uid-a left']],
  ['remembers silently', (c) => c.remember(a(11, 'x')), a(11, 'x'), []],
  [
    'is silent on the echo of a write, and on what came before it',
    (c) => [c.remember(a(12, 'y')), c.changed(a(11, 'x')), c.changed(a(12, 'y'))],
    a(12, 'y'),
    [],
  ],
  ['reports what follows a write', (c) => [c.remember(a(11, 'x')), c.changed(a(12))], a(12), ['uid-a testing']],
  ['does not remember an older read', (c) => c.remember(a(8, 'x')), a(9), []],
  ['does not remember a dead Shoot', (c) => [c.deleted(a(11)), c.remember(a(12))], undefined, ['uid-a left']],
  ['does not remember a vanished Shoot', (c) => [list(c, 20, []), c.remember(a(11))], undefined, ['uid-a left']],
  [
    'keeps a remembered successor through the end of the old Shoot',
    (c) => [c.remember(successor(13)), c.changed(a(11, 'x')), c.deleted(a(12))],
    successor(13),
    ['uid-a left'],
  ],
  ['is silent on a list without news', (c) => list(c, 20, [a(15)]), a(15), []],
  ['reports a replaced Shoot', (c) => list(c, 20, [successor(15)]), successor(15), ['uid-a left', 'uid-new testing']],
  ['believes a restored garden', (c) => [c.remember(a(50)), list(c, 5, [a(4, 'x')])], a(4, 'x'), ['uid-a x']],
  ['keeps a write made during a list', (c) => list(c, 20, [a(9)], () => c.remember(a(21, 'x'))), a(21, 'x'), []],
  ['keeps a Shoot made during a list', (c) => list(c, 20, [], () => c.remember(successor(21))), successor(21), []],
  ['drops a stale read made during a list', (c) => list(c, 20, [], () => c.remember(a(15))), undefined, ['uid-a left']],
])('%s', (_name, act, stored, expectedChanges) => {
  const { cache, changes } = cacheOf(a(9));
  act(cache);
  expect(cache.get('a')).toEqual(stored);
  expect(changes).toEqual(expectedChanges);
});

it.each([1, 50_000])('gives back %d lines of any text intact, in a copy of its own', (lines) => {
  const shoot = a(9, 'größer 🌱 \u0000 \ud800\n'.repeat(lines));
  const { cache } = cacheOf(shoot);
  cache.get('a')!.spec.purpose = 'changed';
  expect(cache.get('a')).toEqual(shoot);
});

describe('tombstones', () => {
  afterEach(() => jest.useRealTimers());

  it('come from a DELETED event alone', () => {
    const { cache } = cacheOf(a(9), aShoot('b', 8));
    cache.deleted(a(11, 'last'));
    list(cache, 20, []);
    expect(cache.tombstone('uid-a')).toEqual(a(11, 'last'));
    expect(cache.tombstone('uid-b')).toBeUndefined();
  });

  it('go when a restored garden has the Shoot again', () => {
    const { cache } = cacheOf(a(9));
    cache.deleted(a(11));
    list(cache, 10, [a(9)]);
    expect(cache.tombstone('uid-a')).toBeUndefined();
  });

  it('expire', () => {
    jest.useFakeTimers();
    // lru-cache takes the time 0 for no time at all.
    jest.advanceTimersByTime(1);
    const { cache } = cacheOf();
    cache.deleted(a(11));
    jest.advanceTimersByTime(TOMBSTONE_LIFETIME_MS);
    expect(cache.tombstone('uid-a')).toBeDefined();
    jest.advanceTimersByTime(1);
    expect(cache.tombstone('uid-a')).toBeUndefined();
  });

  it('make room for newer ones', () => {
    const { cache } = cacheOf();
    for (let i = 0; i <= MAX_TOMBSTONES; i++) cache.deleted(aShoot(`s${i}`, 11 + i));
    expect([cache.tombstone('uid-s0'), cache.tombstone('uid-s1')]).toEqual([undefined, aShoot('s1', 12)]);
  });
});

it('never goes back and ends equal to the garden, however reads and events interleave', () => {
  const step = fc.record({ remove: fc.boolean(), reads: fc.array(fc.nat(), { maxLength: 3 }) });
  const property = fc.property(fc.array(step, { maxLength: 20 }), (steps) => {
    let life = 0;
    const events = steps.map(({ remove }, i) => ({
      remove,
      shoot: aShoot('a', 11 + i, { uid: `life-${remove ? life++ : life}` }),
    }));
    const readable = events.filter(({ remove }) => !remove);
    const { cache } = cacheOf();
    let newest = 0;
    const check = () => {
      const version = Number(cache.get('a')?.metadata.resourceVersion ?? newest);
      expect(version).toBeGreaterThanOrEqual(newest);
      newest = version;
    };
    events.forEach(({ remove, shoot }, i) => {
      if (remove) cache.deleted(shoot);
      else cache.changed(shoot);
      check();
      for (const read of readable.length > 0 ? steps[i]!.reads : []) {
        cache.remember(readable[read % readable.length]!.shoot);
        check();
      }
    });
    expect(cache.get('a')).toEqual(events.at(-1)?.remove ? undefined : events.at(-1)?.shoot);
  });
  return fc.assert(property, { seed: 1, numRuns: 300 });
});

it('gives every Shoot and tombstone back whole, however many have changed since and however large they are', () => {
  const { cache } = cacheOf();
  const shoots = Array.from({ length: 100 }, (_, index) =>
    aShoot(`s${index}`, 11 + index, { purpose: 'ü😀'.repeat(index % 10 ? 30_000 : 300_000) }),
  );
  shoots.forEach((shoot, index) => (index % 2 ? cache.deleted(shoot) : cache.changed(shoot)));
  const kept = shoots.map(({ metadata }) => cache.get(metadata.name) ?? cache.tombstone(metadata.uid));
  expect(kept).toEqual(shoots);
});
