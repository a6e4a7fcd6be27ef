import * as fc from 'fast-check';
import { aPolicy } from '../testing/builders.js';
import { answers, at, exactly, saying, stage } from '../testing/scenes.js';
import {
  CONFIRMED,
  DELETED,
  DELETING,
  DOOMED,
  FAILING,
  gardener,
  intent,
  PENDING,
  READY,
  refusedForGood,
  RELEASED,
  RETAINED,
  RETIRING,
  SCHEDULES,
  seen,
} from '../testing/situations.js';
import { release, requestDeletion, requestRestore } from './deletion.js';
import { escalate } from './escalations.js';
import { Refusal } from './refusal.js';
import { requestPower } from './running.js';
import { requestUpdate } from './update.js';

const grace = (gracePeriodSeconds) => ({ request: { gracePeriodSeconds } });
const expression = (expression) => ({ policy: { grace: { expression } } });
const RETENTION = { policy: { retentionSeconds: 3600 } };
const invalid = (...words) => ({ refused: 'invalid_state', message: saying(...words) });

describe('DELETE', () => {
  const send = ({ cluster, policy, moment }, request) =>
    requestDeletion(cluster, policy, { actor: 'platform', ...request }, moment);
  answers(READY, send, [
    [
      "starts a deletion with the policy's grace period",
      { work: { retryRequested: true } },
      {
        dueAt: at(100),
        work: { retryRequested: false },
        deletion: exactly({ ...DOOMED.deletion, requestedAt: at(100), nextStep: { action: 'delete', at: at(100) } }),
        operation: { id: 'new-id', type: 'deprovision', status: 'pending', requestedBy: 'platform' },
        transitions: [
          {
            from: 'ready',
            to: 'deleting',
            reason: 'deletion_requested',
            message: saying('requested'),
            actor: 'platform',
            operationId: 'new-id',
          },
        ],
      },
    ],
    [
      "takes the caller's, through the expression",
      [grace(50), expression('requested * 2')],
      {
        deletion: { gracePeriodSeconds: 100 },
        transitions: [{ evidence: { requestedGracePeriodSeconds: 50, gracePeriodSeconds: 100 } }],
      },
    ],
    ['records why', { request: { reason: 'moving out' } }, { transitions: [{ message: 'moving out' }] }],
    ['takes 0 as 0', grace(0), { deletion: { gracePeriodSeconds: 0 } }],
    [
      'records why an expression failed, and opts out',
      expression('1 / 0'),
      {
        deletion: { gracePeriodSeconds: null },
        transitions: [
          {},
          { reason: 'grace_expression_failed', message: saying('zero'), evidence: { failure: saying('zero') } },
        ],
      },
    ],
    [
      'retires the cluster if the policy has retention',
      RETENTION,
      { state: 'retiring', deletion: { purgeAt: at(3700), nextStep: { action: 'hibernate' } } },
    ],
    [
      'keeps nothing of one that never came up',
      [RETENTION, gardener('Create', 'Failed')],
      { state: 'deleting', deletion: { purgeAt: null } },
    ],
    [
      'supersedes the operation under way',
      [PENDING, RETENTION],
      { state: 'deleting', replacedOperations: [{ id: 'o1', status: 'superseded', finishedAt: at(100) }] },
    ],
    ['is the first operation of an adopted cluster', { operation: null }, { replacedOperations: [] }],
    [
      'is refused by protection',
      { cluster: { deletionProtection: true } },
      { refused: 'deletion_protected', message: saying('web', 'deletion protection') },
    ],
    ['is refused after a release', RELEASED, invalid('Cannot delete cluster web: it is released. Adopt')],
  ]);

  const UNCHANGED = {
    reasons: [],
    deletion: { gracePeriodSeconds: 7200, errorsSeen: [seen(60)] },
    operation: { id: 'o1' },
  };
  answers(FAILING, send, [
    [
      'changes nothing when repeated, whatever the default is now',
      { policy: { grace: { defaultSeconds: 1, expression: '1' } } },
      UNCHANGED,
    ],
    ['changes nothing with the same grace period', grace(7200), UNCHANGED],
    ['never lengthens it', grace(7201), UNCHANGED],
    ['never opts out later', [grace(1), expression('null')], UNCHANGED],
    [
      "shortens it from the original start, and restarts the error's clock",
      grace(300),
      {
        deletion: { gracePeriodSeconds: 300, errorsSeen: [seen(100)] },
        transitions: [
          {
            reason: 'grace_shortened',
            actor: 'platform',
            message: saying('300'),
            evidence: { before: 7200, graceEndsAt: at(300) },
          },
        ],
      },
    ],
    [
      'shortens it before it has started',
      [grace(-1), { deletion: { phase: { kind: 'unsent', startedAt: undefined } } }],
      { transitions: [{ evidence: { gracePeriodSeconds: 1, graceEndsAt: null } }] },
    ],
    [
      'shortens one that had no end',
      [grace(300), { deletion: { gracePeriodSeconds: null } }],
      { deletion: { gracePeriodSeconds: 300 } },
    ],
    [
      'records why it could not shorten it',
      [grace(1), expression('1 / 0')],
      { ...UNCHANGED, reasons: ['grace_expression_failed'] },
    ],
    [
      'does not record that again after an opt-out',
      [grace(1), expression('1 / 0'), { deletion: { gracePeriodSeconds: null } }],
      { reasons: [] },
    ],
    [
      'changes nothing after force',
      [grace(1), { deletion: { phase: { kind: 'forced', forcedAt: at(90) } } }],
      UNCHANGED,
    ],
    ['changes nothing once deleted', [grace(1), { cluster: { state: 'deleted' } }], UNCHANGED],
  ]);
});

describe('restore', () => {
  const was = (hibernation) => ({ work: { undo: { hibernation } } });
  const TOO_LATE = { refused: 'not_restorable', message: saying('web', 'cannot be undone') };
  answers(DOOMED, ({ cluster, moment }) => requestRestore(cluster, 'platform', moment), [
    [
      'calls a deletion off without retention too',
      { cluster: { attention: { reason: 'on_hold' } } },
      {
        deletion: null,
        attention: null,
        operation: { type: 'restore' },
        replacedOperations: [{ type: 'deprovision', status: 'superseded' }],
        transitions: [{ to: 'ready', reason: 'restore_requested', message: saying('called off'), actor: 'platform' }],
      },
    ],
    ['wakes what retention hibernated', RETAINED, { state: 'waking' }],
    ['leaves asleep what was asleep', [RETAINED, was({ enabled: true })], { state: 'hibernated' }],
    [
      'is not at rest until the schedules are back',
      [RETAINED, was({ enabled: true, schedules: SCHEDULES })],
      { state: 'updating' },
    ],
    ['is not at rest while our hibernation may be on its way', [RETIRING, was(null)], { state: 'updating' }],
    ['is not at rest if someone has woken it', [RETIRING, was({ enabled: true })], { state: 'updating' }],
    ['goes back to creating a cluster with no Shoot', { recorded: null }, { state: 'pending' }],
    ['clears an expiry that has come', { cluster: { expiresAt: at(100) } }, { cluster: { expiresAt: null } }],
    ['keeps one that is ahead', { cluster: { expiresAt: at(101) } }, { cluster: { expiresAt: at(101) } }],
    ['wins against the confirmation', intent('confirm'), { deletion: null }],
    ['is possible again after a refused DELETE', [CONFIRMED, refusedForGood('delete')], { deletion: null }],
    ['loses against a DELETE on its way', intent('delete'), TOO_LATE],
    ['is too late once the garden has accepted it', DELETING, TOO_LATE],
    ['is too late for a cluster that was closed', { cluster: { closedAt: at(5) } }, TOO_LATE],
    ['needs a deletion', { deletion: null }, invalid('Cannot restore', 'No deletion')],
    ['is refused after a release', RELEASED, invalid('released')],
  ]);
});

describe('release', () => {
  answers(READY, ({ cluster, moment }, request) => release(cluster, { actor: 'admin', ...request }, moment), [
    [
      'ends management at once',
      {},
      {
        effects: [],
        work: { releasing: true },
        cluster: { closedAt: at(100) },
        transitions: [{ to: 'released', reason: 'released', actor: 'admin', message: saying('Its Shoot stays') }],
      },
    ],
    ['records why', { request: { reason: 'moving out' } }, { transitions: [{ message: 'moving out' }] }],
    ['changes nothing when repeated', RELEASED, { reasons: [], work: { releasing: false } }],
    ['leaks nothing during retention', RETAINED, { effects: [], operation: { status: 'superseded' } }],
    ['reports a leak during a deletion', DELETING, { effects: [{ type: 'reportLeak', cause: 'released' }] }],
    [
      'gives back a force that was not sent',
      [DELETING, { deletion: { force: { kind: 'committed', commit: { counted: true } } } }],
      { effects: [{ type: 'refund' }, {}] },
    ],
    ['wins against a hibernation on its way', [RETIRING, intent('retire')], { state: 'released' }],
    [
      'loses against a DELETE on its way',
      [DOOMED, intent('delete')],
      { refused: 'too_late', message: saying('Cannot release', 'its delete') },
    ],
    ['loses against a force on its way', [DELETING, intent('force')], { refused: 'too_late' }],
    ['is refused once deleted', DELETED, invalid('Cannot release', 'no Shoot left')],
  ]);
});

describe('any sequence of requests, under policies that change', () => {
  const policies = fc.record({
    retentionSeconds: fc.nat(5000),
    grace: fc.record({
      defaultSeconds: fc.nat(9000),
      expression: fc.constantFrom('requested', 'requested', 'requested * 2', 'null', '1 / 0'),
    }),
  });
  const steps = fc.record({
    seconds: fc.nat(900),
    policy: policies,
    gracePeriodSeconds: fc.option(fc.integer({ min: -5, max: 9000 }), { nil: undefined }),
    action: fc.constantFrom('DELETE', 'DELETE', 'DELETE', 'PATCH', 'wake', 'hold', 'resume', 'retry', 'force', 'purge'),
  });

  function send(cluster, { action, gracePeriodSeconds, ...step }, now) {
    const [policy, moment] = [aPolicy(step.policy), { now, newId: () => 'id' }];
    try {
      if (action === 'DELETE')
        return requestDeletion(cluster, policy, { actor: 'a', gracePeriodSeconds }, moment).cluster;
      if (action === 'PATCH') return requestUpdate(cluster, { policy: 'other' }, 'a', moment).cluster;
      if (action === 'wake') return requestPower(cluster, 'wake', 'a', moment).cluster;
      return escalate(cluster, { policy, pauses: [] }, { action, reason: 'why', actor: 'a' }, moment).cluster;
    } catch (error) {
      if (error instanceof Refusal) return cluster;
      throw error;
    }
  }

  function holdsAtEveryStep(holds) {
    const property = fc.property(
      fc.constantFrom(RETIRING, RETAINED, DOOMED, FAILING),
      fc.array(steps),
      (start, sequence) => {
        let [{ cluster }, now] = [stage(start), 100];
        return sequence.every((step) => {
          const before = cluster.deletion;
          cluster = send(cluster, step, at((now += step.seconds)));
          return holds(before, cluster.deletion, step.action);
        });
      },
    );
    return fc.assert(property, { seed: 1, numRuns: 150 });
  }

  it('never lengthens a grace period, nor moves its start', () =>
    holdsAtEveryStep(
      (before, after) =>
        (after.gracePeriodSeconds ?? Infinity) <= before.gracePeriodSeconds && after.phase === before.phase,
    ));

  it("never moves purgeAt, except that an admin's purge brings it forward", () =>
    holdsAtEveryStep(
      (before, after, action) =>
        after.purgeAt === before.purgeAt || (action === 'purge' && after.purgeAt < before.purgeAt),
    ));
});
