import { at, decides, exactly, saying } from '../testing/scenes.js';
import {
  CONFIRMED,
  DOOMED,
  HELD,
  intent,
  patchOf,
  paused,
  READY,
  refusedForGood,
  RETIRING,
  tried,
  failure,
} from '../testing/situations.js';

const failedAgain = (kind, before) => [failure('delete', { kind, ...before }), tried('delete', kind)];

const serverErrors = (since) => [
  failure('delete', { since: at(since), attempts: 9, isServerError: true }),
  tried('delete', 'unavailable', { status: 500 }),
];

describe('a request that the garden does not let through', () => {
  decides(CONFIRMED, [
    [
      'is tried again soon, and shown on the operation',
      tried('delete', 'unavailable'),
      {
        step: null,
        attention: null,
        dueAt: at(100.25),
        operation: { status: 'running', error: { code: 'garden_unavailable', message: 'No.', codes: [] } },
      },
    ],
    [
      'backs off',
      failedAgain('unavailable', { attempts: 2 }),
      { dueAt: at(101), work: { failures: { delete: { attempts: 3, since: at(90) } } } },
    ],
    [
      'never backs off far, nor gives up on an outage',
      failedAgain('unavailable', { attempts: 5000, since: at(-9000) }),
      { dueAt: at(104), attention: null },
    ],
    ['honours Retry-After', tried('delete', 'unavailable', { retryAfterSeconds: 20 }), { dueAt: at(120) }],
    ['goes out again when its time has come', failure('delete', { retryAt: at(100) }), { step: 'delete' }],
    [
      'bears a 403 for half a minute',
      failedAgain('forbidden', { since: at(70.001) }),
      { attention: null, dueAt: at(100.5) },
    ],
    [
      'then asks for a person, and tries every few minutes',
      failedAgain('forbidden', { since: at(70) }),
      {
        attention: 'garden_refused',
        advice: saying('every few minutes', 'Gardener says: No.'),
        dueAt: at(280),
        transitions: [{ evidence: { step: 'delete', message: 'No.' } }],
      },
    ],
    [
      'does not count an outage towards that',
      [failure('delete', { since: at(0), attempts: 9 }), tried('delete', 'forbidden')],
      { attention: null, dueAt: at(100.25) },
    ],
    ['bears a 500 for half a minute', serverErrors(70.001), { attention: null }],
    [
      'then asks for a person, and still resumes soon after an outage',
      serverErrors(70),
      { attention: 'garden_refused', dueAt: at(104) },
    ],
    ['tries a 500 that lasts ever more slowly', serverErrors(-9000), { dueAt: at(280) }],
    [
      'does not count a 503 towards that',
      [failure('delete', { since: at(0) }), tried('delete', 'unavailable', { status: 500 })],
      { attention: null },
    ],
    ['asks at once on a 422', tried('delete', 'invalid'), { attention: 'garden_refused', dueAt: at(280) }],
    [
      'is forgotten after a conflict',
      [failure('delete'), tried('delete', 'conflict')],
      { step: 'delete', work: { failures: exactly({}) } },
    ],
    [
      'is not forgotten because another went through',
      [failure('delete'), tried('read')],
      { step: null, dueAt: at(104) },
    ],
    [
      'is forgotten once nobody wants it',
      [refusedForGood('edit'), HELD, { operation: { error: { code: 'garden_refused' } } }],
      { attention: 'on_hold', operation: { error: null }, work: { failures: exactly({}) } },
    ],
  ]);
});

describe('a hibernation for retention that the garden keeps answering with 500', () => {
  const STUCK = [intent('retire'), failure('retire', { isServerError: true, lasting: true })];
  decides({}, [
    ['has a reason of its own during retention', [RETIRING, ...STUCK], { attention: 'hibernation_failed' }],
    ['is still shown when retention has ended', [DOOMED, ...STUCK], { attention: 'garden_refused' }],
    ['is still shown after a restore', [READY, ...STUCK], { attention: 'garden_refused' }],
    [
      'is still shown after a release',
      [RETIRING, { cluster: { state: 'released', closedAt: at(90) }, work: { releasing: true } }, ...STUCK],
      { attention: 'garden_refused' },
    ],
  ]);
});

describe('a write whose fate is unknown', () => {
  const FENCE = exactly({
    step: 'fence',
    verb: 'patch',
    patch: patchOf({ annotations: { 'shootkeeper.dev/fence': '10' } }),
  });
  const OPEN = intent('delete');
  decides(
    [CONFIRMED, OPEN],
    [
      ["is made impossible by changing the Shoot's version", {}, { action: FENCE, ...OPEN }],
      [
        'is shown as waiting for the garden while its fence is refused',
        refusedForGood('fence'),
        { attention: 'garden_refused', deletion: { nextStep: { action: 'delete', waitsFor: [{ type: 'garden' }] } } },
      ],
      ['is, during a hold too', HELD, { action: FENCE }],
      ['is settled by any other version', [intent('delete', '9'), HELD], { step: null, work: { intent: null } }],
      ['is settled by a refusal', tried('delete', 'forbidden'), { work: { intent: null } }],
      ['is settled by a conflict', [tried('delete', 'conflict'), HELD], { work: { intent: null } }],
      ['is settled by a reply that shows no change', [intent('confirm'), tried('confirm')], { step: 'delete' }],
      ['is not settled by the failure of another request', tried('fence', 'forbidden'), { step: null, ...OPEN }],
      [
        'is not settled by a timeout, whose backoff comes first',
        [tried('delete', 'unavailable', { mayHaveLanded: true }), HELD],
        { step: null, dueAt: at(100.25), operation: { error: { message: 'No.' } }, ...OPEN },
      ],
      [
        'has a 500 for its fence counted as its own',
        [
          failure('delete', { since: at(70), isServerError: true }),
          tried('fence', 'unavailable', { status: 500, mayHaveLanded: true }),
        ],
        { step: null, attention: 'garden_refused', transitions: [{ evidence: { step: 'delete' } }] },
      ],
      ['is fenced after that', failure('delete', { retryAt: at(100) }), { action: FENCE }],
      ['stays open during a pause of everything', paused('all'), { step: null, ...OPEN }],
      [
        "does not for an admin's force",
        [paused('all'), { deletion: { force: { kind: 'requested', request: { by: 'admin' } } } }],
        { action: FENCE },
      ],
    ],
  );
});
