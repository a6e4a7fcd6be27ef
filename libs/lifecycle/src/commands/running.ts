import { type Cluster, type Desired, desiredOf, isClosed } from '../model/cluster.js';
import { type Change, Draft, type Moment } from '../pass/draft.js';
import { mergePatch } from '../model/json.js';
import { hasComeUp, wantsHibernation } from '../model/observation.js';
import { type Edit, pathsToWrite } from '../spec/edit.js';
import { distinct, formatPath } from '../spec/paths.js';
import { invalidState, type Refusal, refuseIf } from './refusal.js';

type Settings = Partial<Pick<Cluster, 'policy' | 'deletionProtection' | 'expiresAt'>>;
export type Update = Edit & Settings;

export function desiredAfter(cluster: Desired, edit: Edit): Desired {
  return mergePatch(desiredOf(cluster), edit) as Desired;
}

export function editIn({ spec, labels, annotations }: Update): Edit {
  return { ...(spec && { spec }), ...(labels && { labels }), ...(annotations && { annotations }) };
}

export function updateObstacle(cluster: Cluster): Refusal | null {
  if (isClosed(cluster)) return invalidState(cluster, 'change', 'Only its history is kept.');
  if (!cluster.deletion) return null;
  return invalidState(cluster, 'change', 'During a deletion only its policy can change; restore it first.');
}

export function powerObstacle(cluster: Cluster, type: 'hibernate' | 'wake'): Refusal | null {
  if (!cluster.deletion && !isClosed(cluster) && hasComeUp(cluster.shoot)) return null;
  return invalidState(cluster, type, 'It must have come up, and not be on its way to deletion.');
}

export function retryObstacle(cluster: Cluster): Refusal | null {
  return cluster.state === 'failed' ? null : invalidState(cluster, 'retry', 'Only a failed cluster can be retried.');
}

export function requestUpdate(cluster: Cluster, update: Update, actor: string, moment: Moment): Change {
  const draft = new Draft(cluster, moment);
  const edit = editIn(update);
  const desired = desiredAfter(cluster, edit);
  const paths = pathsToWrite(cluster, desired, edit);
  const settings = (['policy', 'deletionProtection', 'expiresAt'] as const).filter(
    (key) => update[key] !== undefined && update[key] !== cluster[key],
  );
  const changesPolicyAtMost = paths.length === 0 && settings.every((key) => key === 'policy');
  if (isClosed(cluster) || !changesPolicyAtMost) refuseIf(updateObstacle(cluster));
  if (settings.length > 0) {
    const evidence = Object.fromEntries(settings.map((key) => [key, update[key] ?? null]));
    Object.assign(draft.cluster, evidence);
    draft.note({ reason: 'settings_changed', message: `Changed: ${settings.join(', ')}.`, actor, evidence });
  }
  if (paths.length === 0) return draft.change();

  const { edit: unsent, intent, createAttempts } = cluster.work;
  const isOnItsWay = cluster.shoot ? intent?.step === 'edit' : createAttempts > 0;
  Object.assign(draft.cluster, desired);
  draft.work.edit = {
    paths: distinct([...(unsent?.paths ?? []), ...paths]),
    before: unsent?.before ?? desiredOf(cluster),
    maybeWritten: (isOnItsWay ? unsent?.paths : unsent?.maybeWritten) ?? [],
  };
  const names = paths.map(formatPath);
  const changesSpec = paths.some(([root]) => root === 'spec');
  const state = cluster.shoot ? (changesSpec && hasComeUp(cluster.shoot) ? 'updating' : cluster.state) : 'pending';
  // Until there is a Shoot, the change is simply part of its creation.
  if (cluster.shoot || !draft.operation) draft.startOperation(cluster.shoot ? 'update' : 'provision', actor);
  draft.move(state, {
    reason: 'update_requested',
    message: `An update of ${names.length === 1 ? names[0] : `${names.length} fields`} was requested.`,
    actor,
    evidence: { paths: names },
  });
  return draft.change();
}

/** Asking for the power state that a cluster has, or is heading for, changes nothing. */
export function requestPower(cluster: Cluster, type: 'hibernate' | 'wake', actor: string, moment: Moment): Change {
  const { shoot, state, work } = cluster;
  refuseIf(powerObstacle(cluster, type));
  const draft = new Draft(cluster, moment);
  const hibernate = type === 'hibernate';
  const isHeadingThere = !work.undo && (work.hibernate ?? (shoot && wantsHibernation(shoot))) === hibernate;
  if (isHeadingThere && state !== 'failed') return draft.change();
  Object.assign(draft.work, { hibernate, retryRequested: state === 'failed' });
  draft.startOperation(type, actor);
  draft.move(hibernate ? 'hibernating' : 'waking', {
    reason: `${type}_requested`,
    message: `${hibernate ? 'Hibernation' : 'Waking'} was requested.`,
    actor,
  });
  return draft.change();
}

export function requestRetry(cluster: Cluster, actor: string, moment: Moment): Change {
  refuseIf(retryObstacle(cluster));
  const draft = new Draft(cluster, moment);
  const { shoot } = cluster;
  const entry = { reason: 'retry_requested', message: 'A retry was requested.', actor };
  draft.work.retryRequested = shoot !== null;
  if (!shoot || !hasComeUp(shoot)) {
    draft.startOperation('provision', actor);
    draft.move(shoot ? 'provisioning' : 'pending', entry);
  } else if (wantsHibernation(shoot) === Boolean(shoot.status?.hibernated)) {
    draft.startOperation('update', actor);
    draft.move('updating', entry);
  } else {
    draft.startOperation(wantsHibernation(shoot) ? 'hibernate' : 'wake', actor);
    draft.move(wantsHibernation(shoot) ? 'hibernating' : 'waking', entry);
  }
  return draft.change();
}
