import { allShoots, type Garden, GardenError } from '@app/gardener';
import { type Cluster, INSTALLATION_LABEL, removalOfMarks, type Shoot } from '@app/lifecycle';

/** What tells this installation's Shoots from the others. */
export interface Installation {
  id: string;
  /** The live clusters by their Shoots' uids. Null without the database. */
  clusters: Map<string, Pick<Cluster, 'namespace' | 'name' | 'deletion' | 'work'>> | null;
}

export interface Survey {
  ours: Shoot[];
  /** They have marks, and nothing says whose. */
  unclaimed: Shoot[];
  /** How many Shoots each other installation has. */
  others: Map<string, number>;
}

const MAX_CONFLICTS = 10;

/** The label decides. Where someone has removed it, the recorded uid does. */
function ownerOf({ metadata }: Shoot, { id, clusters }: Installation): string | undefined {
  return metadata.labels?.[INSTALLATION_LABEL] ?? (clusters?.has(metadata.uid) ? id : undefined);
}

/** Sorts the Shoots that carry marks by whose they are. */
export async function survey(garden: Garden, namespaces: string[], installation: Installation): Promise<Survey> {
  const found: Survey = { ours: [], unclaimed: [], others: new Map() };
  for (const namespace of namespaces) {
    for await (const { metadata, spec } of allShoots(garden, namespace)) {
      const shoot = { metadata, spec: { hibernation: spec.hibernation ?? null } };
      if (!removalOfMarks(shoot)) continue;
      const owner = ownerOf(shoot, installation);
      if (owner === installation.id) found.ours.push(shoot);
      else if (owner === undefined) found.unclaimed.push(shoot);
      else found.others.set(owner, (found.others.get(owner) ?? 0) + 1);
    }
  }
  return found;
}

/** A Shoot that has changed since it was listed is read and judged again. One that is gone is done. */
export async function unmark(garden: Garden, listed: Shoot, installation: Installation): Promise<void> {
  let shoot: Shoot | null = listed;
  for (let conflicts = 0; shoot?.metadata.uid === listed.metadata.uid; conflicts++) {
    const removal = ownerOf(shoot, installation) === installation.id && removalOfMarks(shoot);
    if (!removal) return;
    try {
      await garden.patchShoot(shoot.metadata, removal.patch);
      return;
    } catch (error) {
      const hasChanged = error instanceof GardenError && ['conflict', 'not_found'].includes(error.kind);
      if (!hasChanged || conflicts === MAX_CONFLICTS) throw error;
      shoot = await garden.getShoot(listed.metadata);
    }
  }
}
