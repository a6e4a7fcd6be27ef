import { at, type Scene, scene, stage } from '../testing/scenes.js';
import { ASLEEP, DELETED, DELETING, paused, PENDING, READY, RETAINED, running } from '../testing/situations.js';
import {
  CANCELLED,
  changeObstacle,
  rolloutObstacle,
  UNCHANGED,
  type Verdict,
  verdictAtStart,
  verdictOfOperation,
  verdictOfRefusal,
  verdictOfSuperseded,
} from './verdicts.js';

const staged = (layers: Scene | Scene[]) => stage(scene(READY, layers));
const inWords = (verdict: Verdict | null) => verdict && [verdict.status, verdict.reason].join(' ').trim();
const state = (name: string) => ({ cluster: { state: name } });

it.each<[string, Scene | Scene[], object, string | null]>([
  ['a ready cluster', {}, {}, null],
  ['a hibernated cluster', [ASLEEP, state('hibernated')], {}, null],
  ['a cluster that Gardener failed on', state('failed'), {}, null],
  ['a cluster that was never created', [state('failed'), { recorded: null }], {}, 'skipped not_created'],
  ['a retained cluster', RETAINED, {}, 'skipped retained'],
  ['a cluster that is being deleted, also in a pause', [DELETING, paused('all')], {}, 'skipped deleting'],
  ['a deleted cluster', DELETED, {}, 'skipped deleted'],
  ['a cluster with no plan to go to', {}, { toPlanRevision: true }, 'skipped no_plan'],
  ['a cluster that is being created', PENDING, {}, 'waiting busy'],
  ['a ready cluster with an operation', running('update', 'ready'), {}, 'waiting busy'],
  ['a cluster that a schedule is waking', state('waking'), {}, 'waiting busy'],
  ['a pause of everything', paused('all'), {}, 'waiting paused'],
  ['a pause of deletions', paused('deletions'), {}, null],
  ['a cluster that another rollout has', {}, { heldBy: 'r2' }, 'waiting other_rollout'],
])('before the change: %s', (_name, layers, more, expected) => {
  const { cluster, pauses } = staged(layers);
  expect(inWords(rolloutObstacle(cluster, { toPlanRevision: false, heldBy: null, pauses, ...more }))).toBe(expected);
});

const editing = (path: string[], spec: object) => ({
  cluster: { spec },
  work: { edit: { paths: [['spec', ...path]] } },
});
const WAKING = editing(['hibernation', 'enabled'], { hibernation: { enabled: false } });

it.each<[string, Scene | Scene[], string | null]>([
  ['turning hibernation off', [ASLEEP, WAKING], 'skipped would_wake'],
  ['unprotecting an expired cluster', { cluster: { expiresAt: at(0) } }, 'skipped would_delete'],
  ['leaving it protected', { cluster: { expiresAt: at(0), deletionProtection: true } }, null],
  ['unprotecting one that expires later', { cluster: { expiresAt: at(1) } }, null],
  ['removing hibernation', [ASLEEP, editing(['hibernation'], {})], 'skipped would_wake'],
  ['turning it off on a cluster that is awake', WAKING, null],
  ['another field of a hibernated cluster', [ASLEEP, editing(['purpose'], { purpose: 'production' })], null],
])('at the change: %s', (_name, layers, expected) => {
  expect(inWords(changeObstacle(staged(layers).cluster))).toBe(expected);
});

it('does not roll out a revision that came after the start', () => {
  const { cluster } = staged({ cluster: { plan: 'small', planRevision: 3 } });
  expect(inWords(changeObstacle(cluster, { plan: 'small', planRevision: 2 }))).toBe('skipped plan_changed');
  expect(changeObstacle(cluster, { plan: 'small', planRevision: 3 })).toBeNull();
});

it.each<[string, Scene | Scene[], string | null, string]>([
  ['still runs', running('update', 'updating'), null, 'running'],
  ['has succeeded', {}, null, 'succeeded'],
  ['has succeeded, but the change was rolled back', {}, 'Refused.', 'failed garden_refused'],
  [
    'has failed',
    { operation: { status: 'failed', error: { code: 'gardener_failed' } } },
    null,
    'failed gardener_failed',
  ],
  ['is a deletion', DELETING, null, 'skipped deleting'],
])('after the change: the operation that replaced it %s', (_name, layers, refusal, expected) => {
  expect(inWords(verdictOfSuperseded(staged(layers).cluster, refusal))).toBe(expected);
});

const error = { code: 'ERR', message: 'It broke.' };
const after = staged({ cluster: { plan: 'small', planRevision: 2, updatedAt: at(0) } }).cluster;
const clusterIn = (name: string) => staged(state(name)).cluster;

it.each([
  ['unchanged', () => UNCHANGED, 'skipped', 'unchanged', 'already'],
  ['cancelled', () => CANCELLED, 'skipped', 'cancelled', 'was cancelled'],
  [
    'on another plan',
    () => changeObstacle(after, { plan: 'large', planRevision: 2 }),
    'skipped',
    'plan_changed',
    'another rollout',
  ],
  [
    'on another revision',
    () => changeObstacle(after, { plan: 'small', planRevision: 1 }),
    'skipped',
    'plan_changed',
    'another rollout',
  ],
  ['expired just now', () => changeObstacle({ ...after, expiresAt: at(0) }), 'skipped', 'would_delete', 'expired'],
  ['being changed', () => verdictAtStart(staged(running('update', 'updating')).cluster), 'running', null, null],
  ['changed without the garden', () => verdictAtStart(clusterIn('ready')), 'succeeded', null, null],
  ['retried', () => verdictOfOperation({ status: 'running', error }), 'running', 'ERR', 'It broke.'],
  ['failed without a cause', () => verdictOfOperation({ status: 'failed', error: null }), 'failed', 'failed', null],
  ['released', () => verdictOfSuperseded(clusterIn('released'), null), 'skipped', 'released', 'has been released'],
  ['given up', () => verdictOfSuperseded(clusterIn('failed'), null), 'failed', 'gardener_failed', 'given up'],
  ['hibernated later', () => verdictOfSuperseded(clusterIn('hibernated'), null), 'succeeded', null, null],
  ['busy', () => verdictOfRefusal({ ...error, code: 'invalid_state' }), 'waiting', 'busy', 'It broke.'],
  ['refused', () => verdictOfRefusal(error), 'failed', 'ERR', 'It broke.'],
])('tells an operator about a cluster that is %s', (_case, verdict, status, reason, text) => {
  expect(verdict()).toEqual({ status, reason, message: text && expect.stringContaining(text) });
});

it('lets the change go to a cluster that is on the target revision and has not expired', () => {
  expect(changeObstacle({ ...after, expiresAt: at(1) }, { plan: 'small', planRevision: 2 })).toBeNull();
});
