import { type JsonObject, mergePatch } from '@app/lifecycle';
import { aPolicy } from '../../libs/lifecycle/src/testing/builders.js';
import { FORCE } from './garden.js';
import { Replay, type Requests } from './replay.js';
import { recording, recordingNames, withRecordings } from './traces.js';

interface Case {
  policy?: Parameters<typeof aPolicy>[0];
  requests?: Requests;
  /** The first generation that is left out, because 0.1.0 caused it with a request that was wrong. */
  until?: number;
  /** A merge patch that takes out the defaults which the first event shows, though the caller did not ask for them. */
  defaults?: JsonObject;
  state: string;
  /** Who commits to a force. */
  forcedBy?: string;
  retries?: string[];
  attention?: string[];
  operations?: string[];
}

// The waits are a second shorter than those of the recorded policy, so that each request is in time for its effect.
const RECORDED = { grace: { defaultSeconds: 60 }, retry: { limit: 1, afterSeconds: 9 }, force: { settleSeconds: 44 } };
const NO_RETRIES = { retry: { limit: 0 } };
const DEFAULT_WAITS = { grace: { defaultSeconds: 7200 }, force: { settleSeconds: 600 } };
const RETAINS = { retentionSeconds: 3600, grace: { defaultSeconds: 7200 } };

const DONE = ['provision succeeded', 'deprovision succeeded'];
const FORCED = {
  state: 'deleted',
  forcedBy: 'shootkeeper',
  attention: ['deletion_failing', 'cleared'],
  operations: DONE,
};
const AFTER_RETRIES = { ...FORCED, retries: ['scheduled', 'last'] };
const GRACEFUL = { state: 'deleted', operations: DONE };
const FAILED_FIRST = { operations: ['provision failed', 'deprovision succeeded'] };
/** A grace period of a minute is over long before an attempt at Gardener's own speed has timed out. */
const SILENT_PAST_GRACE = { attention: ['no_listed_error', 'deletion_failing', 'cleared'] };
const LEFT_DELETING = { state: 'released', operations: ['provision succeeded', 'deprovision superseded'] };
const runs = (...types: string[]) => ({ state: 'released', operations: types.map((type) => `${type} succeeded`) });

const CASES: Record<string, Case> = {
  real: { ...FORCED, ...SILENT_PAST_GRACE, policy: NO_RETRIES, retries: ['last'] },
  unauth: AFTER_RETRIES,
  deps: AFTER_RETRIES,
  cleanup: { ...FORCED, attention: [] },
  inside: { ...FORCED, ...SILENT_PAST_GRACE, policy: { force: { settleSeconds: 110 } } },
  stale2: {
    ...AFTER_RETRIES,
    ...FAILED_FIRST,
    attention: ['operation_failed', 'cleared', 'deletion_failing', 'cleared'],
  },
  staleext: {
    ...GRACEFUL,
    ...FAILED_FIRST,
    retries: ['scheduled'],
    attention: ['operation_failed', 'cleared', 'no_listed_error', 'cleared'],
  },
  stale: { ...GRACEFUL, ...FAILED_FIRST, attention: ['operation_failed', 'cleared'] },
  quota: { ...LEFT_DELETING, retries: ['scheduled'], attention: ['no_listed_error'] },
  nocode: { ...LEFT_DELETING, attention: ['no_listed_error'] },
  heal: { ...GRACEFUL, retries: ['scheduled'] },
  ext: {
    ...FORCED,
    policy: NO_RETRIES,
    until: 5,
    state: 'deleting',
    retries: ['last'],
    attention: ['deletion_failing'],
    operations: ['provision succeeded', 'deprovision running'],
  },
  dnsinit: {
    ...LEFT_DELETING,
    retries: ['scheduled'],
    attention: ['deletion_failing', 'no_listed_error', 'cleared', 'force_failed'],
  },
  forcefail: { ...AFTER_RETRIES, attention: ['deletion_failing', 'cleared', 'force_failed', 'cleared'] },
  admin: {
    ...FORCED,
    policy: { ...NO_RETRIES, force: { mode: 'manual' } },
    requests: { 252: 'force' },
    forcedBy: 'admin',
    attention: ['deletion_failing', 'approval_needed', 'cleared'],
  },
  ratelimit: runs('provision'),
  dnsprov: runs('provision'),
  exported: GRACEFUL,
  inside2: { ...LEFT_DELETING, policy: DEFAULT_WAITS },
  keep: {
    state: 'deleted',
    policy: RETAINS,
    requests: { 130: 'delete', 196: 'restore', 341: 'delete', 408: 'purge' },
    operations: ['provision succeeded', 'deprovision superseded', 'restore succeeded', 'deprovision succeeded'],
  },
  extkeep: {
    state: 'released',
    policy: RETAINS,
    requests: { 37: 'delete', 276: 'restore' },
    attention: ['hibernation_failed'],
    operations: ['provision succeeded', 'deprovision superseded', 'restore succeeded'],
  },
  wl: {
    ...runs('provision', 'hibernate', 'wake', 'update', 'hibernate', 'update'),
    requests: { 257: 'hibernate', 321: 'wake', 468: 'update', 474: 'hibernate', 658: 'update' },
  },
  sched: GRACEFUL,
  maint: { ...runs('provision'), defaults: { kubernetes: { allowPrivilegedContainers: null, kubeAPIServer: null } } },
  confine: { ...runs('provision', 'update'), requests: { 53: 'update' } },
  planned: {
    state: 'deleted',
    policy: { force: { settleSeconds: 600 } },
    requests: { 130: 'update' },
    operations: ['provision succeeded', 'update succeeded', 'deprovision succeeded'],
  },
  'crazy-botany': runs('provision'),
  ssa: GRACEFUL,
  'ssa-w': { ...runs('provision', 'update'), requests: { 250: 'update' } },
  'ssa-rel': runs('provision'),
  off: GRACEFUL,
  legacy: { state: 'deleted', operations: ['deprovision succeeded'] },
  old: { ...runs('hibernate'), requests: { 95: 'hibernate' } },
  refs: GRACEFUL,
  unsched: { state: 'deleted', operations: ['provision superseded', 'deprovision succeeded'] },
  outage: runs('provision'),
};

withRecordings('the rules, shown the recordings in ../shared/traces', () => {
  const replay = (name: string) => {
    const { policy = {}, requests, until = Infinity, defaults = {} } = CASES[name];
    const events = recording(name).filter(({ object }) => object.metadata.generation < until);
    events[0].object.spec = mergePatch(events[0].object.spec, defaults);
    const merged = { ...RECORDED, ...policy, force: { ...RECORDED.force, ...policy.force }, unblock: [] };
    return new Replay(events, aPolicy(merged), requests);
  };

  it('have a case for each', () => {
    expect(Object.keys(CASES).sort()).toEqual(recordingNames().sort());
  });

  it.each(Object.keys(CASES))('come to the right outcome in %s', (name) => {
    const { state, forcedBy, retries = [], attention = [], operations } = CASES[name];
    const played = replay(name);
    const having = (wanted: string) => played.transitions.filter(({ reason }) => reason === wanted);

    expect({
      state: played.cluster?.state,
      forcedBy: having('force_committed')[0]?.actor,
      isForceSent: played.writes.includes('force'),
      retries: having('retry_sent').map(({ evidence }) => evidence.kind),
      attention: played.attention,
      operations: [...played.operations.values()].map(({ type, status }) => `${type} ${status}`),
    }).toEqual({ state, forcedBy, isForceSent: forcedBy !== undefined, retries, attention, operations });
  });

  it.each(['heal', 'cleanup', 'inside', 'inside2', 'planned', 'real'])(
    'page nobody in %s before Gardener has had its time, under the default policy',
    (name) => {
      // Up to the force, which the recorded policy sent far sooner than the default would.
      const events = recording(name).filter(({ object }) => !object.metadata.annotations?.[FORCE]);
      const played = new Replay(events, aPolicy(), CASES[name].requests);
      expect(played.attention).toEqual(name === 'real' ? ['deletion_failing'] : []);
      expect(played.writes).not.toContain('force');
    },
  );

  it.each([
    ['staleext', 'Gardener repeats that error'],
    ['dnsinit', 'no time, so nothing proves'],
  ])('say why %s cannot be forced', (name, why) => {
    const raised = replay(name).transitions.find(({ evidence }) => evidence.attention === 'no_listed_error');
    expect(raised?.message).toContain(why);
  });
});
