import { annotationOf, CLUSTER_LABEL, INSTALLATION_LABEL, isForce, labelOf } from './evidence.js';
import type { Evidence, Write } from './evidence.js';

/** Ours is what we created, what a cluster has the uid of, or what has the label of a cluster that has no uid yet. */
export function writesToOthersShoots({ writes, clusters }: Evidence): string[] {
  const ourUids = new Set([
    ...writes.filter(({ verb, accepted }) => verb === 'create' && accepted).map(({ uid }) => uid),
    ...clusters.flatMap(({ shoot }) => shoot?.uid ?? []),
  ]);
  const idsWithoutUid = new Set<unknown>(clusters.filter(({ shoot }) => !shoot).map(({ id }) => id));

  return writes
    .filter(({ verb, accepted }) => verb !== 'create' && accepted)
    .flatMap(({ verb, shoot, body, before }) => {
      if (!before) return `a ${verb} of ${shoot} was accepted though there was no such Shoot`;
      if (!ourUids.has(before.metadata.uid) && !idsWithoutUid.has(labelOf(before, CLUSTER_LABEL))) {
        return `a ${verb} hit ${shoot} (uid ${before.metadata.uid}), which is not ours`;
      }
      const [theirs, ours] = [labelOf(before, INSTALLATION_LABEL), labelOf(body, INSTALLATION_LABEL)];
      return theirs && ours && theirs !== ours ? `a ${verb} took ${shoot} from installation ${theirs}` : [];
    });
}

/** Refused writes count too: one that is not bound would have hit whichever Shoot had the name. */
export function unboundWrites({ writes }: Evidence): string[] {
  return writes.flatMap((write) =>
    missingBonds(write).map((bond) => `a ${write.verb} of ${write.shoot} lacks ${bond}`),
  );
}

function missingBonds(write: Write): string[] {
  const { verb, body } = write;
  if (verb === 'create') return [CLUSTER_LABEL, INSTALLATION_LABEL].filter((label) => !labelOf(body, label));
  const bonds = (verb === 'delete' ? body?.preconditions : body?.metadata) ?? {};
  return (restsOnWhatWasSeen(write) ? ['uid', 'resourceVersion'] : ['uid']).filter((field) => !bonds[field]);
}

function restsOnWhatWasSeen(write: Write) {
  const { verb, body, before } = write;
  const hibernates = body?.spec?.hibernation?.enabled === true && before?.spec?.hibernation?.enabled !== true;
  return (
    verb === 'delete' || hibernates || isForce(write) || annotationOf(body, 'gardener.cloud/operation') === 'retry'
  );
}
