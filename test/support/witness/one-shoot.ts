import { CLUSTER_LABEL, labelOf, type Evidence, type Write } from './evidence.js';

function createsByCluster(writes: Write[]) {
  const creates = writes.filter(({ verb, accepted }) => verb === 'create' && accepted);
  return Map.groupBy(creates, ({ body }) => labelOf(body, CLUSTER_LABEL));
}

export function shootsMadeTwice({ writes }: Evidence): string[] {
  return [...createsByCluster(writes)]
    .filter(([id, creates]) => id && creates.length > 1)
    .map(([id, creates]) => `cluster ${id} got ${creates.length} Shoots: ${creates.map(({ shoot }) => shoot)}`);
}

export function shootsLeftBehind({ writes, clusters, shoots }: Evidence): string[] {
  const creates = createsByCluster(writes);
  const liveNames = new Map(shoots.map(({ metadata }) => [metadata.uid, metadata.name]));
  return clusters
    .filter(({ state }) => state === 'deleted')
    .flatMap(({ id, shoot }) =>
      [...new Set([shoot?.uid, ...(creates.get(id) ?? []).map(({ uid }) => uid)])]
        .filter((uid) => liveNames.has(uid))
        .map((uid) => `cluster ${id} is deleted, but its Shoot ${liveNames.get(uid)} is still there`),
    );
}
