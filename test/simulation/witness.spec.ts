import { decide } from '@app/lifecycle';
import { simulate } from './simulate.js';
import type { Rules } from './world.js';

const forcesTooEarly: Rules = (cluster, observed, policy, circumstances) =>
  decide(cluster, observed, { ...policy, force: { ...policy.force, settleSeconds: 0 } }, circumstances);

const trustsItsCache: Rules = (cluster, observed, ...rest) =>
  decide(cluster, observed.kind === 'unknown' && cluster.shoot ? { kind: 'absent' } : observed, ...rest);

const forgetsItsWrites: Rules = (...inputs) => {
  const decision = decide(...inputs);
  if (decision.cluster.work.intent?.step === 'delete') decision.cluster.work.intent = null;
  return decision;
};

const setsNoTimers: Rules = (...inputs) => {
  const decision = decide(...inputs);
  if (!decision.action) decision.cluster.dueAt = null;
  return decision;
};

const forgetsItsRepeats: Rules = (...inputs) => {
  const decision = decide(...inputs);
  decision.cluster.work.repeats = {};
  return decision;
};

const takesOnePersonForTwo: Rules = (cluster, observed, policy, input) => {
  const { deletion } = cluster;
  const [first] = deletion?.force.kind === 'none' ? deletion.approvals : [];
  const asked = first && {
    ...cluster,
    deletion: { ...deletion!, force: { kind: 'requested' as const, request: first } },
  };
  return decide(asked ?? cluster, observed, { ...policy, force: { ...policy.force, approvals: 1 } }, input);
};

it.each([
  ['repeat a write for ever', forgetsItsRepeats, /not repeated in silence/],
  ['force on one approval of two', takesOnePersonForTwo, /a force has its approvals/],
  ['force too early', forcesTooEarly, /force waits for the error to settle|one last retry/],
  ['take a missing cache entry for proof', trustsItsCache, /means that the Shoot is gone/],
  ['forget a DELETE on its way', forgetsItsWrites, /restore, hold or release that was accepted wins/],
  ['set no timers', setsNoTimers, /a pass is due in time/],
])('catches rules that %s, and tells the shrunk history', async (_name, rules, promise) => {
  const failure = await simulate({ count: 5000, seed: 1 }, rules).then(() => 'No history failed.', String);
  expect(failure).toMatch(promise);
  expect(failure).toMatch(/Shrunk:\n\{"start".*: (deletion_requested|shoot_creating|gardener_failed|deleted_outside)/s);
});
