import { withPathsFrom } from './edit.js';
import type { JudgedEdit } from './judge-edit.js';
import { fieldNameOf } from './paths.js';
import type { Fault } from './plan.js';
import { overtakenVersions, requiredFaults, updateFaults, valueFaults } from './rules.js';

const VERSION_HOLDERS = ['spec.kubernetes.version', 'spec.provider.workers', 'spec.provider.type'];

/** What is wrong with an edit of the spec, whatever the cloud profile offers. Only what is written is judged. */
export function editFaults(
  edit: JudgedEdit,
  { hasShoot, namesOnlySpec }: { hasShoot: boolean; namesOnlySpec: boolean },
): Fault[] {
  const { live, expected, desired, restated, paths, accepted, written } = edit;
  if (paths.length + accepted.length === 0) {
    // A whole spec may be sent again at any time. A PATCH of nothing but a version can only mean to go back to it.
    const isAboutVersions = restated.every((path) => VERSION_HOLDERS.includes(fieldNameOf(path)));
    return isAboutVersions && namesOnlySpec ? overtakenVersions(live.spec, desired.spec, restated) : [];
  }
  const before = withPathsFrom(expected, desired, written).spec;
  return [
    ...valueFaults(desired.spec, before),
    ...(hasShoot ? updateFaults(live.spec, before, desired.spec) : []),
    ...requiredFaults(desired.spec),
  ];
}
