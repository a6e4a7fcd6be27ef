import { at, decides, exactly, saying } from '../testing/scenes.js';
import {
  anError,
  aRetry,
  DELETING,
  gardener,
  GAVE_UP,
  HELD,
  intent,
  OPERATION,
  patchOf,
  paused,
  RETRY_RUNS,
} from '../testing/situations.js';

const operation = (value) => ({
  action: { step: 'retry', patch: exactly(patchOf({ annotations: { [OPERATION]: value } })) },
});
const sent = (kind) => ({ deletion: { retry: { kind: 'sent', sent: aRetry(kind, 90) } } });
const BUMPED = { metadata: { generation: 3 } };
const OBSERVED = { metadata: { generation: 3 }, status: { observedGeneration: 3 } };

describe('scheduled retries', () => {
  decides(GAVE_UP, [
    [
      'count from when Gardener was first seen to have given up',
      { deletion: { retry: { kind: 'none' } } },
      { deletion: { retry: { gaveUpAt: at(100) }, nextStep: { action: 'retry', at: at(400) } } },
    ],
    ['wait until the last moment', { now: 359 }, { step: null, dueAt: at(360) }],
    [
      'go out when they are due',
      { now: 360 },
      {
        ...operation('retry'),
        work: intent('retry').work,
        deletion: { retry: { kind: 'sent', sent: aRetry('scheduled', 360) } },
      },
    ],
    ['go on to the limit', { now: 360, deletion: { scheduledRetries: 1 } }, { step: 'retry' }],
    ['stop there', { now: 360, deletion: { scheduledRetries: 2 } }, { step: null }],
    [
      'are not for a Gardener that still tries',
      [RETRY_RUNS, { now: 360 }],
      { step: null, deletion: { retry: { kind: 'none' } } },
    ],
    ['wait for a hold', [HELD, { now: 360 }], { step: null, attention: 'on_hold', advice: saying('resume') }],
    ['wait for a pause of everything', [paused('all'), { now: 360 }], { step: null, attention: 'paused' }],
    ['go on during a pause of deletions', [paused('deletions'), { now: 360 }], { step: 'retry' }],
    [
      'wait for the one before',
      [sent('scheduled'), { now: 360, metadata: { annotations: { [OPERATION]: 'retry' } } }],
      { step: null, deletion: { nextStep: { action: 'force' } } },
    ],
    [
      'are not for a force deletion',
      { now: 360, deletion: { phase: { kind: 'forced', forcedAt: at(70) } } },
      { step: null },
    ],
  ]);
});

describe('a retry on its way', () => {
  const noted = (kind, words) => ({
    transitions: [{ reason: 'retry_sent', message: saying(words), evidence: { kind, uid: 'u1' } }],
  });
  decides(
    [GAVE_UP, sent('scheduled')],
    [
      ['is kept while it may still land', intent('retry'), { step: 'fence', deletion: sent('scheduled').deletion }],
      [
        'is forgotten if it did not land',
        intent('retry', '9'),
        { reasons: [], deletion: { retry: { kind: 'waiting' }, retries: 0 } },
      ],
      ['is recorded when it has landed', [intent('retry', '9'), BUMPED], noted('scheduled', 'had given up')],
      ['is recorded as the last', [intent('retry', '9'), BUMPED, sent('last')], noted('last', 'one last time')],
      [
        "is recorded as an admin's, whose request it ends",
        [intent('retry', '9'), BUMPED, sent('admin'), { work: { retryRequested: true } }],
        { ...noted('admin', 'a person'), step: null, work: { retryRequested: false } },
      ],
      [
        'does not count until Gardener has observed it',
        BUMPED,
        { reasons: [], deletion: { retries: 0, retry: { kind: 'sent', sent: { kind: 'scheduled' } } } },
      ],
      [
        'counts then, and the wait for the next starts',
        OBSERVED,
        {
          deletion: { retries: 1, scheduledRetries: 1, retry: { kind: 'waiting', gaveUpAt: at(100) }, lastRetry: null },
        },
      ],
      ['starts no wait while it runs', [OBSERVED, RETRY_RUNS], { deletion: { retries: 1, retry: { kind: 'none' } } }],
      ['counts while another write is on its way', [OBSERVED, intent('force')], { deletion: { retries: 1 } }],
      [
        'is remembered if it was the last',
        [OBSERVED, sent('last')],
        { deletion: { retries: 1, scheduledRetries: 0, lastRetry: aRetry('last', 90) } },
      ],
    ],
  );
});

describe("an admin's retry", () => {
  decides({ ...DELETING, work: { ...DELETING.work, retryRequested: true } }, [
    [
      'goes out at once, beyond the limit',
      { ...gardener('Delete', 'Failed'), policy: { retry: { limit: 0 } } },
      { ...operation('retry'), deletion: { retry: { kind: 'sent', sent: { kind: 'admin' } } } },
    ],
    ['is a reconcile while Gardener backs off', gardener('Delete', 'Error'), operation('reconcile')],
    ['goes out during an attempt, which may never end', {}, operation('reconcile')],
    [
      'waits for Gardener to start',
      { status: undefined },
      { step: null, deletion: { nextStep: { action: 'retry', waitsFor: [{ type: 'gardener' }] } } },
    ],
    [
      'is the next step during a hold',
      [HELD, { status: { lastErrors: [anError()] } }],
      { attention: 'on_hold', deletion: { nextStep: { action: 'retry' } } },
    ],
    [
      'does not wait for an attempt that keeps failing',
      { status: { lastErrors: [anError({ lastUpdateTime: at(-5) }), anError()] } },
      operation('reconcile'),
    ],
    [
      'goes out although Gardener has ignored the one before',
      [gardener('Delete', 'Failed'), sent('admin'), BUMPED],
      operation('retry'),
    ],
    [
      'restarts a force deletion',
      [gardener('Delete', 'Failed'), { deletion: { phase: { kind: 'forced', forcedAt: at(70) } } }],
      operation('retry'),
    ],
    [
      "goes before an admin's force",
      [
        gardener('Delete', 'Error'),
        {
          fresh: true,
          status: { lastErrors: [anError()] },
          deletion: { force: { kind: 'requested', request: { by: 'admin', reason: 'why' } } },
        },
      ],
      { step: 'retry' },
    ],
  ]);
});
