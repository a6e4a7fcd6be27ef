import { at, decides, saying } from '../testing/scenes.js';
import {
  DELETING,
  DOOMED,
  FAILING,
  FORCED,
  gardener,
  GARDENER_DONE,
  GAVE_UP,
  HELD,
  paused,
  PENDING,
  READY,
  RETIRING,
  running,
  failure,
} from '../testing/situations.js';

const had = (reason) => ({ cluster: { attention: { reason, summary: 'Old advice.', actions: [], since: at(5) } } });
const UPDATING = [READY, running('update', 'updating'), gardener('Reconcile', 'Processing', 0), { now: 7200 }];

describe('attention', () => {
  decides(UPDATING, [
    ['is not needed until an operation is overdue', { now: 7199 }, { attention: null, dueAt: at(7200) }],
    [
      'is raised then, with a transition',
      {},
      {
        dueAt: null,
        advice: saying('The update', '0%', at(0), 'Gardener says: At work.'),
        cluster: { attention: { reason: 'overdue', since: at(7200), report: 'At work.' } },
        transitions: [
          {
            from: 'updating',
            to: 'updating',
            reason: 'attention_raised',
            message: saying('The update'),
            evidence: { attention: 'overdue' },
          },
        ],
      },
    ],
    [
      'is not raised during retention, which takes as long as it takes',
      [RETIRING, failure('read', { retryAt: at(7204) }), { now: 7200, observed: { kind: 'unknown' } }],
      { attention: null },
    ],
    ['says when Gardener has not started', { status: undefined }, { advice: saying('has not started on it') }],
    [
      'says when the garden is away',
      [PENDING, failure('create', { retryAt: at(7204) }), { now: 7200, observed: { kind: 'absent' } }],
      { advice: saying('Gardener says: No.') },
    ],
    [
      'is raised once, while its advice stays current',
      had('overdue'),
      { reasons: [], cluster: { attention: { since: at(5), summary: saying('The update') } } },
    ],
    [
      'starts anew with another reason',
      had('drift'),
      { reasons: ['attention_raised'], cluster: { attention: { since: at(7200) } } },
    ],
    [
      'clears by itself',
      [had('overdue'), gardener('Reconcile', 'Processing', 1)],
      {
        attention: null,
        transitions: [
          {
            reason: 'attention_cleared',
            message: saying('no longer needs a person'),
            evidence: { attention: 'overdue' },
          },
        ],
      },
    ],
  ]);
});

describe('the order of reasons', () => {
  const UNLABELLED = [{ metadata: { labels: undefined } }, failure('mark', { lasting: true, retryAt: at(9000) })];
  const RETRY_DUE = [GAVE_UP, { policy: { force: { mode: 'manual' } } }];
  const late = (...layers) => [...layers, { now: 7200 }];
  decides(READY, [
    [
      'foreign_finalizer before on_hold',
      late(GARDENER_DONE, HELD, { deletion: { finalizersToRemove: ['dns'] } }),
      { attention: 'foreign_finalizer' },
    ],
    [
      'force_failed before garden_refused',
      late(FORCED, gardener('Delete', 'Failed'), ...UNLABELLED),
      { attention: 'force_failed' },
    ],
    ['garden_refused before on_hold', late(DOOMED, HELD, ...UNLABELLED), { attention: 'garden_refused' }],
    ['on_hold before paused', late(DOOMED, HELD, paused('deletions')), { attention: 'on_hold' }],
    ['paused before approval_needed', late(...RETRY_DUE, paused('all')), { attention: 'paused' }],
    [
      'approval_needed before deletion_failing',
      late(...RETRY_DUE, { deletion: { scheduledRetries: 2 } }),
      { attention: 'approval_needed' },
    ],
    ['no_listed_error before overdue', late(DELETING), { attention: 'no_listed_error' }],
    [
      'deletion_failing before overdue',
      late(FAILING, { deletion: { gracePeriodSeconds: null } }),
      { attention: 'deletion_failing' },
    ],
    ['overdue before drift', [...UPDATING, { spec: { purpose: 'other' } }], { attention: 'overdue' }],
  ]);
});
