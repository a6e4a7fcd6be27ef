import { at, decides, saying } from '../testing/scenes.js';
import { READY } from '../testing/situations.js';

describe('a protected cluster with an expiry', () => {
  const BLOCKED = { cluster: { attention: { reason: 'expiry_blocked', since: at(100) } } };
  decides(
    [READY, { cluster: { deletionProtection: true, expiresAt: at(100) } }],
    [
      ['is looked at when it expires', { now: 99 }, { attention: null, dueAt: at(100) }],
      [
        'then says that only its protection keeps it',
        {},
        {
          state: 'ready',
          attention: 'expiry_blocked',
          advice: saying(at(100), 'deleted as soon as'),
          advised: ['update'],
        },
      ],
      ['needs nobody once the expiry is moved', [BLOCKED, { cluster: { expiresAt: at(900) } }], { attention: null }],
      [
        'is deleted once it is unprotected',
        [BLOCKED, { cluster: { deletionProtection: false } }],
        { state: 'deleting' },
      ],
    ],
  );
});
