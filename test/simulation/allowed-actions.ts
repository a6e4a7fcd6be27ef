// Two properties of every state that a history reaches: an allowed action is accepted, and advice names only those.
import {
  allowedActions,
  type Change,
  diagnose,
  escalate,
  type Escalation,
  kubeconfigObstacle,
  Refusal,
  release,
  requestDeletion,
  requestOperation,
  requestPower,
  requestRestore,
  requestRetry,
  requestUpdate,
} from '@app/lifecycle';
import { must } from './witness.js';
import type { World } from './world.js';

const TOOL_WORDS = /\b(send|POST|PATCH|escalate)\b|\/v1\//;

/** Asks for the action, and stores nothing. */
function ask(world: World, action: string, isEscalation: boolean): Change | void {
  const { cluster, policy, pauses } = world;
  const moment = { now: world.moment.now, newId: () => 'unused' };
  const actor = 'carol';
  if (action === 'lift_pause') return must(pauses.length > 0, 'only a pause that is on can be lifted');
  if (action === 'kubeconfig') return must(!kubeconfigObstacle(cluster), 'an allowed kubeconfig is issued');
  if (isEscalation) {
    const finalizer = cluster.shoot?.metadata.finalizers?.find((name) => name.startsWith('backup'));
    const escalation = { action: action as Escalation['action'], reason: 'why', actor, finalizer, needsEffect: true };
    return escalate(cluster, { policy, pauses }, escalation, moment);
  }
  const requests: Record<string, () => Change> = {
    update: () => requestUpdate(cluster, { labels: { asked: 'yes' } }, actor, moment),
    operations: () => requestOperation(cluster, 'reconcile', actor, moment),
    hibernate: () => requestPower(cluster, 'hibernate', actor, moment),
    wake: () => requestPower(cluster, 'wake', actor, moment),
    delete: () => requestDeletion(cluster, policy, { actor }, moment),
    restore: () => requestRestore(cluster, actor, moment),
    release: () => release(cluster, { actor }, moment),
    retry: () => requestRetry(cluster, actor, moment),
  };
  must(requests[action], `the simulation knows the action ${action}`);
  return requests[action]();
}

export function checkAllowedActions(world: World): void {
  const { cluster, policy, pauses, moment } = world;
  if (cluster === world.checked) return;
  world.checked = cluster;
  const situation = { cluster, shoot: cluster.shoot, policy, pauses, now: moment.now };
  const entries = allowedActions(situation, { identity: 'carol' });
  const accepted = new Set<string>();
  for (const { action, escalation } of entries.filter(({ allowed }) => allowed)) {
    try {
      ask(world, action, escalation);
    } catch (error) {
      must(!(error instanceof Refusal), `an allowed action is accepted: ${action}`);
      throw error;
    }
    accepted.add(action);
  }
  // Stored advice is that of the last pass, so it is judged only while no request or pause has come since.
  const stored = world.isAsLastJudged ? (cluster.attention?.actions ?? []) : [];
  for (const { action, detail } of [...stored, ...diagnose(situation, false, allowedActions(situation)).actions]) {
    must(accepted.has(action), `advice names only allowed actions: ${action}`);
    must(!TOOL_WORDS.test(detail), `advice names no tool: ${detail}`);
  }
}
