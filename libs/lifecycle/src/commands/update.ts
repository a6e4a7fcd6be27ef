import { type Cluster, desiredOf, isClosed, type UnsentEdit, type Warning } from '../model/cluster.js';
import { hasComeUp } from '../model/observation.js';
import { annotationOf, hasGivenUp, OPERATION_ANNOTATION, type Shoot } from '../model/shoot.js';
import { type Change, Draft, type Entry, type Moment } from '../pass/draft.js';
import { type Edit, OPERATION_PATH, withoutOldRemovals } from '../spec/edit.js';
import { unknownFieldFaults } from '../spec/fields.js';
import { isKeptByGardener, keysWhere, withoutKeys } from '../spec/gardener-keys.js';
import { type JudgedEdit, judgeEdit, namedPaths } from '../spec/judge-edit.js';
import { anyAbove, distinct, formatPath, type Path, valueAt } from '../spec/paths.js';
import { overtakenVersions } from '../spec/rules.js';
import { ignoredKeyWarning, unwrittenWarnings, withWarnings } from '../spec/warnings.js';
import { invalidState, type Obstacle, refuseIf } from './refusal.js';

export const SETTINGS = ['policy', 'deletionProtection', 'expiresAt'] as const;
export type Update = Edit &
  Partial<Pick<Cluster, (typeof SETTINGS)[number]>> & {
    reason?: string;
    /** The fields that the caller asked for, where `spec` holds a whole list only because a merge patch must. */
    namedInSpec?: Path[];
  };

export function judgeUpdate(cluster: Cluster, update: Update, shoot?: Shoot): JudgedEdit {
  const { spec, labels, annotations, namedInSpec } = update;
  const parts = { ...(spec && { spec }), ...(labels && { labels }), ...(annotations && { annotations }) };
  const edit: Edit = withoutKeys(parts, isKeptByGardener);
  const named = namedInSpec && [...namedInSpec, ...namedPaths({ ...edit, spec: {} })];
  return judgeEdit(cluster, edit, shoot, named);
}

export function updateObstacle(cluster: Cluster): Obstacle | null {
  if (isClosed(cluster)) return invalidState(cluster, 'change', 'Only its history is kept.');
  if (!cluster.deletion) return null;
  return invalidState(cluster, 'change', 'During a deletion only its policy can change; restore it first.');
}

/** `shoot` is the live Shoot, if the garden has given it for this request. */
export function requestUpdate(
  cluster: Cluster,
  update: Update,
  actor: string,
  moment: Moment,
  shoot?: Shoot,
): Change & { edit: JudgedEdit } {
  const draft = new Draft(cluster, moment);
  const edit = judgeUpdate(cluster, update, shoot);
  const changed = [...edit.paths, ...edit.accepted];
  const settings = SETTINGS.filter((key) => update[key] !== undefined && update[key] !== cluster[key]);
  const changesPolicyAtMost = changed.length === 0 && settings.every((key) => key === 'policy');
  if (isClosed(cluster) || !changesPolicyAtMost) refuseIf(updateObstacle(cluster));
  const why = update.reason ? ` Reason: ${update.reason}` : '';
  if (settings.length > 0) {
    const evidence = Object.fromEntries(settings.map((key) => [key, update[key] ?? null]));
    Object.assign(draft.cluster, evidence);
    draft.note({
      reason: 'settings_changed',
      message: settings.map((key) => describeSetting(key, draft.cluster)).join(' ') + why,
      actor,
      evidence,
    });
  }
  const standing = changed.some(([root]) => root === 'spec') ? [] : (cluster.work.warnings ?? []);
  draft.work.warnings = withWarnings(warningsAbout(update, edit), standing);
  if (changed.length > 0) {
    const paths = changed.map(formatPath);
    const message = `An update of ${paths.length === 1 ? paths[0] : `${paths.length} fields`} was requested.${why}`;
    recordEdit(draft, edit, { reason: 'update_requested', message, actor, evidence: { paths } });
  }
  return { ...draft.change(), edit };
}

function describeSetting(key: (typeof SETTINGS)[number], { policy, deletionProtection, expiresAt }: Cluster): string {
  if (key === 'policy') return `The policy was set to ${policy}.`;
  if (key === 'deletionProtection') return `Deletion protection was turned ${deletionProtection ? 'on' : 'off'}.`;
  return expiresAt ? `The expiry was set to ${expiresAt}.` : 'The expiry was removed.';
}

function warningsAbout(update: Update, edit: JudgedEdit): Warning[] {
  const ignored = keysWhere(update, isKeptByGardener).map(ignoredKeyWarning);
  if (!update.spec) return ignored;
  const overtaken = overtakenVersions(edit.live.spec, edit.desired.spec, edit.restated);
  return [...unknownFieldFaults(edit.desired.spec), ...overtaken, ...unwrittenWarnings(edit), ...ignored];
}

export function operationObstacle(cluster: Cluster): Obstacle | null {
  const { deletion, shoot, state, work } = cluster;
  const request = 'run an operation on';
  if (deletion || isClosed(cluster) || !shoot || !hasComeUp(shoot)) {
    return invalidState(cluster, request, 'It must have come up, and not be on its way to deletion.');
  }
  if (state === 'failed')
    return invalidState(cluster, request, 'Gardener runs no operation on a failed cluster, so retry it first.');
  // The retry that Gardener sends by itself would replace the operation's annotation.
  if (hasGivenUp(shoot)) return invalidState(cluster, request, 'Gardener waits to retry it, so try again afterwards.');
  // Gardener has one annotation for all operations, so a second would replace the first. It can leave these two behind.
  const onShoot = annotationOf(shoot, OPERATION_ANNOTATION)?.replace(/^(retry|reconcile)$/, '');
  const waiting = (work.edit?.operationId && cluster.annotations[OPERATION_ANNOTATION]) || onShoot;
  if (!waiting) return null;
  const message = `Gardener has not yet started the operation ${waiting} on cluster ${cluster.name}. Try again once it has.`;
  return { code: 'invalid_state', message };
}

/** Asks for one of Gardener's one-shot operations, such as `reconcile`. It runs each time that it is asked for. */
export function requestOperation(cluster: Cluster, type: string, actor: string, moment: Moment): Change {
  refuseIf(operationObstacle(cluster));
  const draft = new Draft(cluster, moment);
  const edit = judgeEdit(cluster, { annotations: { [OPERATION_ANNOTATION]: type } });
  const message = `Gardener's operation ${type} was requested.`;
  recordEdit(draft, edit, { reason: 'operation_requested', message, actor, evidence: { type } });
  return draft.change();
}

/** The cluster's unsent edit, once these paths have joined it. */
export function unsentEditWith(cluster: Cluster, paths: Path[]): UnsentEdit {
  const { edit: unsent, intent, createAttempts } = cluster.work;
  const isOnItsWay = cluster.shoot ? intent?.step === 'edit' : createAttempts > 0;
  const before = unsent?.before ?? desiredOf(cluster);
  return {
    ...unsent,
    paths: distinct([...withoutOldRemovals(unsent?.paths ?? [], before, cluster), ...paths]),
    before,
    maybeWritten: withoutOldRemovals((isOnItsWay ? unsent?.paths : unsent?.maybeWritten) ?? [], before, cluster),
  };
}

function recordEdit(draft: Draft, { desired, paths, accepted }: JudgedEdit, entry: Entry & { actor: string }): void {
  const { cluster, work } = draft;
  const runsOperation = anyAbove(paths)(OPERATION_PATH) && valueAt(desired, OPERATION_PATH) !== undefined;
  // Until there is a Shoot, the change is simply part of its creation.
  if (cluster.shoot || !draft.operation) draft.startOperation(cluster.shoot ? 'update' : 'provision', entry.actor);
  const operationId = runsOperation ? draft.operation?.id : undefined;
  work.edit = { ...unsentEditWith(cluster, paths), ...(operationId && { operationId }) };
  const isAccepted = anyAbove(accepted);
  work.drift = work.drift.filter(({ path }) => !isAccepted(path));
  if (cluster.origin === 'adopted') {
    const patched = distinct([...(work.patched ?? []), ...paths, ...accepted]);
    work.patched = patched.filter((path) => path[0] === 'spec' && valueAt(desired, path) !== undefined);
  }
  Object.assign(cluster, desired);
  const givesWork = runsOperation || paths.some(([root]) => root === 'spec');
  draft.move(cluster.shoot ? (givesWork && hasComeUp(cluster.shoot) ? 'updating' : cluster.state) : 'pending', entry);
}
