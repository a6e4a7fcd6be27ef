// What Gardener says about a write, and the annotations that ask it for something once.
import type { Cluster, Warning } from '../model/cluster.js';
import type { Exchange } from '../model/garden-request.js';
import { annotationOf, OPERATION_ANNOTATION, type Shoot } from '../model/shoot.js';
import type { Draft } from '../pass/draft.js';
import type { Proposal, ShootContext } from '../pass/rule.js';
import { isGardenersOwn, keysWhere, withoutKeys } from '../spec/gardener-keys.js';
import { anyAbove, type Path } from '../spec/paths.js';
import { gardenWarning, overruledWarnings, withWarnings } from '../spec/warnings.js';

/** Returns the warnings that are new. Gardener repeats its own with every write, and the history needs each only once. */
function addWarnings({ work }: Draft, more: Warning[]): Warning[] {
  const known = work.warnings ?? [];
  const warnings = withWarnings(known, more);
  if (warnings.length > known.length) work.warnings = warnings;
  return warnings.slice(known.length);
}

export function noteWarnings(draft: Draft, { action, outcome }: Exchange): void {
  if (outcome.kind !== 'done' || !outcome.warnings || !['create', 'edit', 'power'].includes(action.step)) return;
  const news = addWarnings(draft, outcome.warnings.map(gardenWarning)).map(({ message }) => message);
  if (news.length === 0) return;
  draft.note({ reason: 'garden_warning', message: `Gardener warns: ${news.join('; ')}`, evidence: { warnings: news } });
}

/** A mutating webhook can accept a write and undo it, with no word in the reply. */
export function noteOverruled(draft: Draft, written: Path[]): void {
  const isWritten = anyAbove(written);
  const overruled = overruledWarnings(draft.work.asStored.filter(({ path }) => isWritten(path)));
  const news = addWarnings(draft, overruled).map(({ path, message }) => `${path} ${message}`);
  if (news.length === 0) return;
  draft.note({ reason: 'garden_warning', message: `${news.join('; ')}.`, evidence: { warnings: news } });
}

/** Once they are sent, Gardener's own keys are not wanted any more. A caller who sends the cluster back asks for nothing. */
export function forgetGardenersKeys({ cluster }: ShootContext): Proposal[] {
  if (cluster.work.edit || keysWhere(cluster, isGardenersOwn).length === 0) return [];
  const { labels, annotations } = withoutKeys(cluster, isGardenersOwn);
  return [{ record: (draft) => Object.assign(draft.cluster, { labels, annotations }) }];
}

/** Unlike the other operations, `maintain` raises the generation only when Gardener's controller takes it up. */
export function awaitsMaintenance({ state }: Cluster, shoot: Shoot): boolean {
  return state === 'updating' && annotationOf(shoot, OPERATION_ANNOTATION) === 'maintain';
}
