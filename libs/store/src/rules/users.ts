import type { DatabaseClient } from '../database/database.js';
import { LIVE } from '../database/live.js';
import type { Prisma } from '../generated/client.js';

/** How many users of a resource a refusal to remove it names. */
export const A_FEW_NAMES = { select: { name: true }, take: 3 } as const;

export async function liveClustersWith(client: DatabaseClient, where: Prisma.ClusterWhereInput): Promise<string[]> {
  const clusters = await client.cluster.findMany({ where: { ...where, ...LIVE }, ...A_FEW_NAMES });
  return clusters.map(({ name }) => `cluster ${name}`);
}
