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

it('leaves a deletion to a person after two last retries, though the policy was stored again between them', () => {
  const stored = { do: 'policy changes', policy: usual.policy };
  const episodes = [[{ do: 'run', seconds: 20 }, { do: 'DELETE' }, { do: 'run', seconds: 710 }, stored]];
  const turns = play({ ...usual, deletion: 'alternates', strategy: 'merge-patch', episodes } as History);
  expect([...turns]).toEqual(expect.arrayContaining(['second last retry', 'attention approval_needed']));
});

it('asks for a person when a create lands after a release, and its marks cannot be taken off', () => {
  const freezes = { do: 'pass with', lag: 0, fault: { kind: 'worker freezes', on: ['create'] } };
  const conflicts = { do: 'from now on the garden', it: 'answers 409 to every patch' };
  const episodes = [[freezes, { do: 'release' }, { do: 'run', seconds: 10 }, conflicts]];
  const turns = play({ ...usual, deletion: 'none', strategy: 'merge-patch', episodes } as History);
  expect(turns).toContain('attention no_progress');
});
