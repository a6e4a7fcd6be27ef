import { type Client, type Cluster, type Schemas, unwrap } from '@app/client';
import { isId, wholeList } from '../api/lists.js';
import { Refusal, UsageError } from '../errors.js';
import { table } from '../terminal/table.js';
import { inSeconds } from '../terminal/time.js';

const CLOSED_STATES: Schemas['ClusterState'][] = ['deleted', 'released'];

/** Reads `NAME` or `NAMESPACE/NAME`. */
export function parseName(text: string): { name: string; namespace?: string } {
  const [, namespace, name] = /^(?:([^/]+)\/)?([^/]+)$/.exec(text) ?? [];
  if (!name) throw new UsageError(`"${text}" is neither NAME nor NAMESPACE/NAME.`);
  return { name, namespace };
}

export function fullName({ namespace, name }: { namespace: string; name: string }): string {
  return `${namespace}/${name}`;
}

export function readCluster(client: Client, id: string, signal?: AbortSignal): Promise<Cluster> {
  return unwrap(client.GET('/v1/clusters/{id}', { params: { path: { id } }, signal }));
}

/** A name means the live cluster that has it or, if there is none, the deleted or released one. Two are refused. */
export async function findCluster(client: Client, reference: string): Promise<Cluster> {
  if (isId(reference)) return readCluster(client, reference);
  const name = parseName(reference);
  for (const state of [undefined, CLOSED_STATES]) {
    const { items } = await wholeList(client, '/v1/clusters', { query: { ...name, state } });
    if (items.length > 1) throw ambiguous(reference, items);
    if (items[0]) return items[0];
  }
  throw new Refusal(`There is no cluster ${reference}. \`shootkeeper list\` shows those that your token may see.`);
}

/** Fails before anything is done if one of them cannot be found. */
export async function findClusters(client: Client, references: string[]): Promise<Cluster[]> {
  const byId = new Map<string, Cluster>();
  for (const reference of references) {
    const cluster = await findCluster(client, reference);
    byId.set(cluster.id, cluster);
  }
  return [...byId.values()];
}

function ambiguous(reference: string, clusters: Cluster[]): Refusal {
  const candidates = table(clusters, {
    ID: ({ id }) => id,
    CLUSTER: fullName,
    TENANT: ({ tenant }) => tenant,
    STATE: ({ state }) => state,
    CREATED: ({ createdAt }) => inSeconds(createdAt),
  });
  return new Refusal(`The name ${reference} is ambiguous. Give the id of one of these:\n${candidates}`);
}
