import { at, saying, scene, stage } from '../testing/scenes.js';
import {
  DELETING,
  DOOMED,
  FAILING,
  failure,
  FORCE_ASKED,
  gardener,
  HELD,
  paused,
  RETIRING,
} from '../testing/situations.js';
import { allowedActions } from './allowed-actions.js';
import { escalate } from './escalations.js';
import { brakesOf, nextStepOf } from './outlook.js';

const next = (action, more = {}) => ({ deletion: { nextStep: { action, at: at(7200), ...more } } });
const TWO_PAUSES = {
  pauses: [...paused('force').pauses, { id: 'p2', scope: 'all', reason: 'an upgrade', budget: null }],
};

describe('the next step that a reader is shown', () => {
  it.each([
    ['has its time while nothing stops it', next('force'), at(7200), []],
    ['has none under a pause, before any pass has seen that', [next('force'), paused('force')], null, ['p1']],
    ['names every brake', [next('force'), HELD, TWO_PAUSES], null, ['hold', 'p1', 'p2']],
    ['names only those that stop this step', [next('retry'), TWO_PAUSES], null, ['p2']],
    ["names no pause for an admin's force", [next('force'), FORCE_ASKED, TWO_PAUSES], at(7200), []],
    [
      'has no time while it waits for Gardener',
      next('force', { waitsFor: [{ type: 'gardener' }] }),
      null,
      ['gardener'],
    ],
    [
      'keeps the time of the next try after a refusal',
      next('delete', { waitsFor: [{ type: 'garden' }] }),
      at(7200),
      ['garden'],
    ],
  ])('%s', (_name, changes, time, waits) => {
    const step = nextStepOf(stage(scene(FAILING, changes)));
    expect(step).toMatchObject({ at: time, notBefore: at(7200) });
    expect(step.waitsFor.map(({ type, pauseId }) => pauseId ?? type)).toEqual(waits);
  });

  it('comes with the brakes of later steps too', () => {
    expect(brakesOf(stage(scene(FAILING, next('retry'), paused('force'))))).toEqual([
      { type: 'pause', pauseId: 'p1', scope: 'force', message: 'Automatic force is paused: an incident' },
    ]);
  });
});

describe('an escalation that would do nothing', () => {
  it.each([
    ['resume', 'not on hold', DELETING],
    ['retry', 'on hold', [FAILING, HELD]],
    ['retry', 'A pause applies', [FAILING, paused('all')]],
    ['retry', 'A pause applies', [DOOMED, paused('deletions')]],
    ['retry', 'Nothing has failed', DOOMED],
    ['retry', 'Nothing has failed', RETIRING],
  ])('is not offered, is left out in bulk, and is accepted alone: %s, %s', (action, why, given) => {
    const situation = stage(scene(given));
    const send = (needsEffect) =>
      escalate(situation.cluster, situation, { action, reason: 'why', actor: 'ada', needsEffect }, situation.moment);

    expect(allowedActions(situation)).toContainEqual(
      expect.objectContaining({ action, allowed: false, reason: saying(why) }),
    );
    expect(() => send(true)).toThrow(why);
    expect(send(false).transitions).toMatchObject([{ reason: `${action}_requested` }]);
  });

  it.each([
    ['a refused DELETE', [DOOMED, failure('delete')]],
    ['a hibernation that has failed', [RETIRING, gardener('Reconcile', 'Failed')]],
    ['a deletion under a pause of deletions', [FAILING, paused('deletions')]],
  ])('is not the retry of %s', (_name, given) => {
    expect(allowedActions(stage(scene(given)))).toContainEqual(
      expect.objectContaining({ action: 'retry', allowed: true }),
    );
  });
});

describe('the note on a force', () => {
  it.each([
    ['is absent when there is nothing to add', {}, undefined],
    [
      'names each pause that it overrides',
      TWO_PAUSES,
      saying('overrides a pause (an incident)', 'overrides a pause (an upgrade)'),
    ],
    ['says how many more must approve', { policy: { force: { approvals: 3 } } }, saying('one approval of 3', '2 more')],
  ])('%s', (_name, changes, note) => {
    expect(allowedActions(stage(scene(FAILING, changes))).find(({ action }) => action === 'force').note).toEqual(note);
  });
});
