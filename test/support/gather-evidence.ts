import { ClusterState, type Cluster } from '@app/contract';
import { isShootWrite, type AuditEntry } from '../../apps/devstack/src/garden/index.js';
import { eventually } from './eventually.js';
import type { System } from './system.js';
import type { Evidence, Write } from './witness.js';

const READS_AT_ONCE = 20;

/** What the witness judges. It holds together only while no worker is moving a cluster. */
export async function gatherEvidence(system: System): Promise<Evidence> {
  const { garden, gardenUser } = system;
  const clusters = await readClusters(system);
  const shoots = await Promise.all(garden.namespaces.map((namespace) => garden.admin.in(namespace).listShoots()));
  return {
    writes: garden.audit.entries
      .filter((entry) => entry.user === gardenUser.name && isShootWrite(entry) && !entry.dryRun)
      .map(toWrite),
    shoots: shoots.flat(),
    clusters: [...clusters, ...system.erased],
    logs: system.logs(),
    secrets: { ...system.secrets, "the garden's token": gardenUser.endpoint.token },
  };
}

async function readClusters(system: System) {
  const everyState = ClusterState.options.map((state) => `state=${state}`).join('&');
  // The api may still be finding its way back to a PostgreSQL that was restarted.
  const unread = await eventually(() => system.api.listAll<Cluster>(`/v1/clusters?${everyState}`), {
    timeoutMs: 30_000,
  });
  const withHistory = async (cluster: Cluster) => ({ ...cluster, transitions: await system.transitions(cluster) });
  const clusters = [];
  while (unread.length > 0) clusters.push(...(await Promise.all(unread.splice(0, READS_AT_ONCE).map(withHistory))));
  return clusters;
}

function toWrite({ verb, namespace, name, time, body, before, after, code, injected }: AuditEntry): Write {
  return {
    verb: verb as Write['verb'],
    shoot: `${namespace}/${name}`,
    time,
    body,
    before: before ?? undefined,
    uid: (after ?? before)?.metadata.uid,
    accepted: code >= 200 && code < 300 && !injected,
  };
}
