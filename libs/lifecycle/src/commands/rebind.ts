import { type Cluster, isClosed, type UnsentEdit } from '../model/cluster.js';
import { sameJson } from '../model/json.js';
import type { Plan, Terms } from '../model/plan.js';
import { isBeingDeleted } from '../model/shoot.js';
import { type Change, Draft, type Entry, type Moment } from '../pass/draft.js';
import { withPathsFrom } from '../spec/edit.js';
import { changedPaths, formatPath } from '../spec/paths.js';
import { labelsUnder } from '../tenancy/inheritance.js';
import { unsentEditWith } from './update.js';

/** Whose a cluster is, and which plan it follows. None of it is on the Shoot. */
export type Binding = Pick<Cluster, 'tenant' | 'externalId' | 'plan' | 'planRevision' | 'terms'>;
type PlanLabels = Pick<Plan, 'labels' | 'locked'> | null;

/** Adds a later step to a change, so that both are stored together. */
export function followedBy(first: Change, second: Change): Change {
  return {
    cluster: second.cluster,
    transitions: [...first.transitions, ...second.transitions],
    replacedOperations: [...first.replacedOperations, ...second.replacedOperations],
    effects: [...first.effects, ...second.effects],
  };
}

/** What a refused edit goes back to. `kept` is not taken back with it. */
function withBasis(edit: UnsentEdit, { plan, planRevision, terms }: Cluster, kept: Partial<Terms>): UnsentEdit {
  const basis = edit.basis ?? { plan, planRevision, terms };
  return { ...edit, basis: { ...basis, terms: { ...basis.terms, ...kept } } };
}

/**
 * Gives the cluster of `change` another binding. If the garden refuses the edit that goes with it, the plan, its
 * revision and the parameters go back with the spec. `entry` records the step, unless nothing has changed.
 */
export function rebind(change: Change, binding: Partial<Binding>, entry: Entry, moment: Moment): Change {
  const before = change.cluster;
  if (Object.entries(binding).every(([key, value]) => sameJson(value, before[key as keyof Binding]))) return change;
  const draft = new Draft({ ...before, ...binding }, moment);
  const { work, terms } = draft.cluster;
  if (work.edit) work.edit = withBasis(work.edit, before, { locked: terms.locked });
  draft.note(entry);
  return followedBy(change, draft.change());
}

/**
 * Gives a cluster its tenant's labels and, from `base` to `plan`, its plan's. No operation starts, so one that a caller
 * is waiting for goes on. No refusal takes the labels back: if the Shoot does not get them, that shows as drift.
 */
export function takeLabels(
  cluster: Cluster,
  { tenantLabels, plan, base }: { tenantLabels: Terms['tenantLabels']; plan: PlanLabels; base: PlanLabels },
  moment: Moment,
): Change {
  const draft = new Draft(cluster, moment);
  const isGoing = isClosed(cluster) || (cluster.shoot !== null && isBeingDeleted(cluster.shoot));
  const labels = isGoing ? cluster.labels : labelsUnder(plan, base, tenantLabels, cluster);
  const paths = changedPaths(cluster.labels, labels, ['labels']).filter((path) => path.length > 1);
  if (paths.length === 0 && sameJson(tenantLabels, cluster.terms.tenantLabels)) return draft.change();
  Object.assign(draft.cluster, { labels, terms: { ...cluster.terms, tenantLabels } });
  const edit = paths.length > 0 ? unsentEditWith(cluster, paths) : cluster.work.edit;
  if (edit) {
    const before = withPathsFrom(draft.cluster, edit.before, paths);
    draft.work.edit = { ...withBasis(edit, cluster, { tenantLabels }), before };
  }
  const message = 'The cluster took the labels of its tenant or its plan.';
  draft.note({ reason: 'labels_inherited', message, evidence: { paths: paths.map(formatPath) } });
  return draft.change();
}
