import { retentionOf } from '../deletion/begin.js';
import type { Advice } from '../model/attention.js';
import { type Cluster, isClosed } from '../model/cluster.js';
import { HISTORY_FINALIZER } from '../model/marks.js';
import { factsOf, hasComeUp } from '../model/observation.js';
import type { Pause, Policy } from '../model/policy.js';
import { GARDENER_FINALIZER, isApiServerAsleep } from '../model/shoot.js';
import type { Time } from '../model/time.js';
import { finalizersWithout } from '../provisioning/ownership.js';
import { deletionObstacle, releaseObstacle, restoreObstacle } from './deletion.js';
import { type Escalation, escalationObstacle, noteOnForce, whyNoEffect } from './escalations.js';
import { invalidState, type Obstacle } from './refusal.js';
import { isHeadingFor, powerObstacle, retryObstacle } from './running.js';
import { operationObstacle, updateObstacle } from './update.js';

export interface AllowedAction {
  action: string;
  allowed: boolean;
  reason?: string;
  code?: Obstacle['code'];
  /** What to know before asking for it. */
  note?: string;
  /** Only if it starts a deletion: how long the cluster can then be restored. */
  retentionSeconds?: number;
  /** Whether only an escalation asks for it. */
  escalation: boolean;
}

export type Permission = Pick<AllowedAction, 'action' | 'allowed'>;
type Situation = { cluster: Omit<Cluster, 'spec'>; policy: Policy; pauses: Pause[]; now: Time };

const NO_PAUSE: Obstacle = { code: 'invalid_state', message: 'No pause applies.' };

export function kubeconfigObstacle(cluster: Cluster): Obstacle | null {
  const { shoot, name, state } = cluster;
  if (shoot && !isClosed(cluster) && factsOf(shoot).apiServerUrl !== null) return null;
  return { code: 'invalid_state', message: `Cluster ${name} is ${state}, and has no API server to connect to.` };
}

/** Such a kubeconfig is still issued, since a program may fetch one ahead of time. It is not offered. */
function whyNoConnection({ shoot, name }: Cluster): Obstacle | null {
  const isAsleep = shoot && isApiServerAsleep(shoot);
  if (!isAsleep && hasComeUp(shoot)) return null;
  const cause = isAsleep ? 'is hibernated' : 'has not come up';
  return { code: 'invalid_state', message: `Cluster ${name} ${cause}, so a kubeconfig cannot connect to it.` };
}

/** What may be asked of a cluster, by the very functions that refuse a request. Roles and plans are not known here. */
export function allowedActions(situation: Situation, { identity }: { identity?: string } = {}): AllowedAction[] {
  // A list leaves the spec unparsed, and no obstacle reads it.
  const cluster = { ...situation.cluster, spec: {} };
  const { shoot, deletion } = cluster;
  const entry = (action: string, obstacle: Obstacle | null, escalation = false): AllowedAction =>
    obstacle
      ? { action, allowed: false, reason: obstacle.message, code: obstacle.code, escalation }
      : { action, allowed: true, escalation };
  const forceCase = { ...situation, cluster, shoot };
  const [finalizer] = shoot ? finalizersWithout(shoot, GARDENER_FINALIZER, HISTORY_FINALIZER) : [];
  const escalation = (action: Escalation['action']): AllowedAction => {
    const request = { action, finalizer, identity };
    return entry(action, escalationObstacle(forceCase, request) ?? whyNoEffect(forceCase, request), true);
  };
  const force = escalation('force');
  const note = force.allowed && noteOnForce(forceCase, identity);
  const power = (type: 'hibernate' | 'wake'): AllowedAction => {
    const same = isHeadingFor(cluster, type) ? invalidState(cluster, type, 'That would change nothing.') : null;
    return entry(type, powerObstacle(cluster, type) ?? same);
  };
  const retention = deletion ? null : { retentionSeconds: retentionOf(cluster, situation.policy) };
  return [
    entry('update', updateObstacle(cluster)),
    entry('operations', operationObstacle(cluster)),
    power('hibernate'),
    power('wake'),
    entry('kubeconfig', kubeconfigObstacle(cluster) ?? whyNoConnection(cluster)),
    { ...entry('delete', deletionObstacle(cluster)), ...retention },
    entry('restore', restoreObstacle(cluster)),
    entry('release', releaseObstacle(cluster)),
    deletion ? escalation('retry') : entry('retry', retryObstacle(cluster)),
    ...(['hold', 'resume', 'purge', 'unblock'] as const).map(escalation),
    { ...force, ...(note && { note }) },
    escalation('remove_finalizer'),
    entry('lift_pause', situation.pauses.length > 0 ? null : NO_PAUSE, true),
  ];
}

/** Leaves out the advice that the cluster would refuse. */
export function allowedAdvice(situation: Situation, advice: Advice[]): Advice[] {
  return advice.length > 0 ? adviceAmong(allowedActions(situation), advice) : [];
}

export function adviceAmong(entries: Permission[], advice: Advice[]): Advice[] {
  return advice.filter(({ action }) => entries.some((entry) => entry.allowed && entry.action === action));
}
