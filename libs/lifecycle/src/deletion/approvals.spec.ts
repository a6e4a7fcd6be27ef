import { escalate } from '../commands/escalations.js';
import { answers, at, decides, saying } from '../testing/scenes.js';
import { anError, CODE, FAILING, FORCE_ASKED, RETRY_RUNS, seen } from '../testing/situations.js';

const TWO = { policy: { force: { mode: 'manual', approvals: 2 } }, fresh: true };
const approval = (by, seconds = 90) => ({ by, identity: by, reason: 'why', at: at(seconds), errors: [seen(60)] });
const approved = (...approvals) => ({ deletion: { approvals } });
const NONE = { kind: 'none' };

describe('a request to force under a policy of two approvals', () => {
  answers(
    [FAILING, TWO],
    ({ cluster, policy, pauses, moment }, request) =>
      escalate(cluster, { policy, pauses }, { action: 'force', reason: 'why', actor: 'ada', ...request }, moment),
    [
      [
        'is only recorded',
        {},
        {
          deletion: { force: NONE, approvals: [approval('ada', 100)] },
          transitions: [{ evidence: { approvals: 1, approvalsNeeded: 2 } }],
        },
      ],
      [
        'counts once when it is repeated',
        approved(approval('ada')),
        { deletion: { force: NONE, approvals: [approval('ada', 100)] } },
      ],
      [
        'counts once under another name of the same person',
        [approved(approval('ada')), { request: { actor: 'Ada L.', identity: 'ada' } }],
        { deletion: { force: NONE } },
      ],
      [
        'is left out of a bulk escalation then',
        [approved(approval('ada')), { request: { needsEffect: true } }],
        { refused: 'invalid_state', message: saying('approved it already') },
      ],
      [
        'is complete with a second person',
        approved(approval('bob')),
        { deletion: { force: { kind: 'requested', request: { by: 'ada' } } } },
      ],
      [
        'is not if the first is an hour old',
        [approved(approval('bob')), { now: 3690 }],
        { deletion: { force: NONE, approvals: [{ by: 'ada' }] } },
      ],
      [
        'is accepted while a retry runs',
        [RETRY_RUNS, approved(approval('bob'))],
        { deletion: { force: { kind: 'requested' } } },
      ],
      [
        'is not while Gardener has not picked that retry up',
        { metadata: { generation: 3 } },
        { check: 'listed_error' },
      ],
      [
        'needs a listed error like any other',
        { status: { lastErrors: [] }, deletion: { errorsSeen: [] } },
        { check: 'listed_error' },
      ],
    ],
  );
});

describe('approvals', () => {
  const BOTH = [approved(approval('ada'), approval('bob', 95)), FORCE_ASKED];
  const lapsed = (why) => ({
    deletion: { approvals: [] },
    transitions: [
      { reason: 'approval_lapsed', message: saying('ada', why), evidence: { by: 'ada', approvedAt: at(90) } },
    ],
  });
  decides(
    [FAILING, TWO, approved(approval('ada')), { policy: { force: { settleSeconds: 9000 } } }],
    [
      [
        'call for the second person at once',
        {},
        {
          step: null,
          attention: 'approval_needed',
          advice: saying('approved by ada', 'one more person'),
          dueAt: at(3690),
        },
      ],
      ['lapse after an hour', { now: 3690 }, lapsed('an hour')],
      ['lapse when the listed error goes', { status: { lastErrors: [] } }, lapsed('has gone')],
      [
        "lapse when another task's error replaces it",
        { status: { lastErrors: [anError({ taskID: 'other' })] } },
        lapsed('has gone'),
      ],
      [
        'lapse when another code replaces it',
        { status: { lastErrors: [anError({ codes: ['ERR_INFRA_UNAUTHORIZED'] })] } },
        lapsed('has gone'),
      ],
      [
        'stand while one of their errors does',
        [
          approved({ ...approval('ada'), errors: [seen(1, CODE, 'other'), seen(60)] }),
          { status: { lastErrors: [anError({ taskID: 'third' }), anError()] } },
        ],
        { deletion: { approvals: [{ by: 'ada' }] } },
      ],
      ['outlast a retry', RETRY_RUNS, { deletion: { approvals: [{ by: 'ada' }] } }],
      [
        'send the force once there are enough, and name everyone',
        BOTH,
        { step: 'force', transitions: [{ evidence: { approvedBy: ['ada', 'bob'] } }] },
      ],
      [
        'send none if one lapses first',
        [...BOTH, { now: 3690 }],
        { step: null, deletion: { force: NONE, approvals: [{ by: 'bob' }] } },
      ],
      [
        'send none if the policy asks for more meanwhile',
        [...BOTH, { policy: { force: { approvals: 3 } } }],
        { step: null, deletion: { force: NONE } },
      ],
      [
        'are needed for a request that an earlier release stored, too',
        [approved(), FORCE_ASKED],
        {
          step: null,
          transitions: [
            { reason: 'force_request_lapsed', message: saying('all the approvals'), evidence: { check: 'approvals' } },
          ],
        },
      ],
      [
        'lapse without a word, and stop nothing, where one is enough',
        [FORCE_ASKED, { now: 3690, policy: { force: { approvals: 1 } } }],
        { step: 'force', reasons: ['force_committed'], deletion: { approvals: [] } },
      ],
    ],
  );
});
