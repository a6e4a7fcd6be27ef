// Histories too rare for a short run to meet.
import type { History } from './history.js';
import { play } from './simulate.js';

const policy = { retentionSeconds: 0, graceSeconds: 600, expression: 'requested', retries: 0, settleSeconds: 120 };
const usual = {
  ...{ start: 'requested', hibernation: 'none', creation: 'none', gardenletSkewSeconds: 0 },
  policy: { ...policy, mode: 'auto', adopted: 'auto', narrowed: false, unblock: false },
};
const deleted = [{ do: 'run', seconds: 10 }, { do: 'DELETE' }, { do: 'run', seconds: 4000 }];

it('notices a Shoot that went just before the workers restarted', () => {
  const goes = [
    { do: 'ailment', flow: 'delete', ailment: 'none' },
    { do: 'gardenlet', does: 'step' },
  ];
  const episodes = [deleted, goes, [{ do: 'finalizer strategy', strategy: 'merge-patch' }]];
  expect(play({ ...usual, deletion: 'hang', strategy: 'off', episodes } as History)).toContain('shoot_gone');
});

it('counts a force for each Shoot when a create lands after its cluster was forced', () => {
  const comesUp = [{ do: 'late writes land' }, ...Array(2).fill({ do: 'gardenlet', does: 'step' })];
  const episodes = [[{ do: 'pass with', lag: 0, fault: { kind: 'worker freezes', on: ['create'] } }], deleted, comesUp];
  const turns = play({ ...usual, deletion: 'credentials', strategy: 'merge-patch', episodes } as History);
  expect([...turns]).toEqual(expect.arrayContaining(['listed_error_persisted', 'late_create']));
});
