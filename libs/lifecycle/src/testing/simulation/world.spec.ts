import type { History } from './history.js';
import { play } from './simulate.js';

it('notices a Shoot that went just before the workers restarted', () => {
  const policy = { retentionSeconds: 0, graceSeconds: 600, expression: 'requested', retries: 0, settleSeconds: 120 };
  const history: History = {
    ...{ start: 'requested', hibernation: 'none', creation: 'none', deletion: 'hang' },
    ...{ gardenletSkewSeconds: 0, strategy: 'off' },
    policy: { ...policy, mode: 'auto', adopted: 'auto', narrowed: false, unblock: false },
    episodes: [
      [
        { do: 'run', seconds: 10 },
        { do: 'DELETE', gracePeriodSeconds: undefined },
        { do: 'run', seconds: 4000 },
      ],
      [
        { do: 'ailment', flow: 'delete', ailment: 'none' },
        { do: 'gardenlet', does: 'step' },
      ],
      [{ do: 'finalizer strategy', strategy: 'merge-patch' }],
    ],
  };
  expect(play(history)).toContain('shoot_gone');
});
