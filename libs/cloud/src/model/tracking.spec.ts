import type { CloudResource, Findings } from './provider.js';
import { type CheckContext, isClean, MAX_TRACKED_RESOURCES, track, type Tracking } from './tracking.js';

const day = (n: number) => `2030-01-0${n}T00:00:00.000Z`;
const resource = (id: string, more: Partial<CloudResource> = {}): CloudResource => ({
  type: 'volume',
  id,
  ownership: 'owned',
  name: null,
  createdAt: null,
  ...more,
});
const found = (resources: CloudResource[], more: Partial<Findings> = {}) => ({
  accountId: '1',
  error: null,
  resources,
  ...more,
});
const on = (n: number, more: Partial<CheckContext> = {}) => ({
  now: day(n),
  successor: null,
  wasGraceful: false,
  ...more,
});
const NOTHING: Tracking = { accountId: null, resources: [], error: null };
const SEEN = track(NOTHING, found([resource('a')]), on(1));
const brief = ({ resources }: Tracking) => resources.map(({ id, goneAt }) => (goneAt ? `${id} gone` : id));

it.each<[string, Findings, string[], boolean]>([
  ['stays open while the resource is there', found([resource('a')]), ['a'], false],
  ['is clean once a complete check misses it', found([]), ['a gone'], true],
  ['keeps it after a partial check', found([], { error: 'throttled' }), ['a'], false],
  ['keeps it if signing in failed', found([], { accountId: null, error: 'no keys' }), ['a'], false],
  ['keeps it if another account answers', found([], { accountId: '2' }), ['a'], false],
  ['is clean once the customer marks it as shared', found([resource('a', { ownership: 'shared' })]), ['a'], true],
  ['does not count a foreign resource', found([resource('b', { ownership: 'foreign' })]), ['b', 'a gone'], true],
])('a report %s', (_name, findings, listed, clean) => {
  const after = track(SEEN, findings, on(2));
  expect([brief(after), isClean(after)]).toEqual([listed, clean]);
});

it('keeps the first times at which a resource was seen and missed', () => {
  const gone = track(track(SEEN, found([resource('a')]), on(2)), found([]), on(3));
  expect(track(gone, found([]), on(4)).resources).toMatchObject([{ firstSeenAt: day(1), goneAt: day(3) }]);
});

describe('with a later Shoot of the same name', () => {
  const all = found([
    resource('a'),
    resource('older', { createdAt: day(1) }),
    resource('newer', { createdAt: day(2) }),
    resource('undated'),
  ]);
  it.each([
    [
      'cannot tell whose an undated resource is after force',
      true,
      false,
      ['a', 'older'],
      expect.stringContaining('either'),
    ],
    ["takes an undated resource for the successor's after a graceful deletion", true, true, ['a', 'older'], null],
    ['still leaves out what a successor that is gone created', false, false, ['a', 'older', 'undated'], null],
  ])('a check %s', (_name, lives, wasGraceful, listed, error) => {
    const after = track(SEEN, all, on(3, { successor: { since: day(2), lives }, wasGraceful }));
    expect([brief(after), after.error]).toEqual([listed, error]);
  });
});

it('lists owned resources first when there are too many, and says so', () => {
  const foreign = Array.from({ length: MAX_TRACKED_RESOURCES }, (_, n) => resource(`f${n}`, { ownership: 'foreign' }));
  const { resources, error } = track(NOTHING, found([...foreign, resource('a')]), on(1));
  expect([resources.length, resources[0]?.id, error]).toEqual([5000, 'a', 'Only 5000 of 5001 resources are listed.']);
});
