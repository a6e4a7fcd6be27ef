import { answers, at, exactly, saying } from '../testing/scenes.js';
import {
  DELETED,
  DELETING,
  DOOMED,
  FAILING,
  FORCED,
  GARDENER_DONE,
  GAVE_UP,
  HELD,
  intent,
  OURS,
  paused,
  READY,
  refusedForGood,
  RETAINED,
  RETIRING,
} from '../testing/situations.js';
import { escalate } from './escalations.js';

const to = (action, finalizer?) => ({ request: { action, finalizer } });
const invalid = (...words) => ({ refused: 'invalid_state', message: saying(...words) });
const CLEANERS = { policy: { unblock: ['pods'] } };

describe('an escalation', () => {
  answers(
    READY,
    ({ cluster, moment, ...rules }, request) =>
      escalate(cluster, rules, { actor: 'admin', reason: 'on call', ...request }, moment),
    [
      [
        'is recorded with who and why',
        [DELETING, to('hold')],
        {
          cluster: { hold: true },
          cluster: { brakedAt: null },
          dueAt: at(100),
          transitions: [
            {
              from: 'deleting',
              to: 'deleting',
              reason: 'hold_requested',
              actor: 'admin',
              message: 'on call',
              evidence: exactly({ action: 'hold', reason: 'on call' }),
            },
          ],
        },
      ],
      ['needs a deletion', to('hold'), invalid('Cannot hold cluster web', 'No deletion is under way')],
      ['needs it to be under way', [DELETED, to('resume')], invalid('deleted')],
      [
        'to hold loses against a force on its way',
        [DELETING, intent('force'), to('hold')],
        { refused: 'too_late', message: saying('Cannot hold') },
      ],
      [
        'to resume lifts the hold, and calls for another last retry',
        [DELETING, HELD, to('resume')],
        { cluster: { hold: false, brakedAt: at(100) } },
      ],
      ['to resume without a hold lifts nothing', [DELETING, to('resume')], { cluster: { brakedAt: null } }],
      [
        'to retry also ends every backoff',
        [DOOMED, refusedForGood('delete'), { metadata: { finalizers: [] } }, to('retry')],
        { deletion: { force: { kind: 'none' } }, work: { retryRequested: false, failures: exactly({}) } },
      ],
      ['to retry reaches Gardener', [GAVE_UP, to('retry')], { work: { retryRequested: true } }],
      ['to retry is refused when Gardener is done', [GARDENER_DONE, to('retry')], invalid('nothing left to try')],
      ['to retry is refused for a retained cluster', [RETAINED, to('retry')], invalid('nothing left to try')],
      [
        'to force needs no wait',
        [FAILING, paused('all'), to('force')],
        { effects: [], deletion: { force: { kind: 'requested', request: { by: 'admin', reason: 'on call' } } } },
      ],
      [
        'to force is judged on the record of a Gardener that gave up',
        [GAVE_UP, to('force')],
        { reasons: ['force_requested'] },
      ],
      [
        'to force names the check that fails',
        [DELETING, to('force')],
        { refused: 'force_not_allowed', check: 'listed_error', message: saying('no error') },
      ],
      ['to force is refused twice', [FORCED, to('force')], { check: 'not_yet_forced' }],
      ['to force is refused for a running cluster', to('force'), { check: 'being_deleted' }],
      [
        "to unblock runs the policy's Cleaners",
        [DELETING, CLEANERS, to('unblock'), { deletion: { unblocked: ['grace_over'] } }],
        {
          deletion: { unblocked: ['grace_over', 'admin'] },
          effects: [{ type: 'runCleaners', cleaners: ['pods'], actor: 'admin' }],
        },
      ],
      ['to unblock needs Cleaners', [DELETING, to('unblock')], invalid('names no Cleaners')],
      ['to unblock is refused before the DELETE', [RETAINED, CLEANERS, to('unblock')], invalid('only while Gardener')],
      [
        'to unblock is refused when Gardener is done',
        [GARDENER_DONE, CLEANERS, to('unblock')],
        invalid('only while Gardener'),
      ],
      [
        'to purge ends retention now',
        [RETAINED, to('purge')],
        { deletion: { purgeAt: at(100), finalizersToRemove: [] } },
      ],
      [
        'to purge does not put its end off',
        [RETIRING, to('purge'), { deletion: { purgeAt: at(50) } }],
        { deletion: { purgeAt: at(50) } },
      ],
      ['to purge needs retention', [DOOMED, to('purge'), { recorded: null }], invalid('not in retention')],
      [
        'to restore calls the deletion off',
        [RETAINED, to('restore')],
        { deletion: null, transitions: [{ reason: 'restore_requested', message: 'on call' }] },
      ],
      ['to restore can be too late', [DELETING, to('restore')], { refused: 'not_restorable' }],
      [
        'to remove a finalizer names it',
        [GARDENER_DONE, to('remove_finalizer', 'dns'), { deletion: { finalizersToRemove: ['backup'] } }],
        { deletion: { finalizersToRemove: ['backup', 'dns'] }, transitions: [{ evidence: { finalizer: 'dns' } }] },
      ],
      [
        "to remove Gardener's is refused",
        [DELETING, to('remove_finalizer', 'gardener')],
        invalid('Cannot remove a finalizer of cluster web', 'never removed'),
      ],
      ['to remove ours is refused', [GARDENER_DONE, to('remove_finalizer', OURS)], invalid('goes by itself')],
      [
        'to remove one waits for Gardener',
        [DELETING, to('remove_finalizer', 'dns')],
        invalid('once Gardener has finished'),
      ],
      [
        'to remove one that is not there lists those that are',
        [GARDENER_DONE, to('remove_finalizer', 'typo')],
        invalid('backup, dns'),
      ],
    ],
  );
});
