import { Prisma } from '../generated/client.js';

/** A cluster whose Shoot is not gone or released. Both forms match the conditions of partial indexes word for word. */
export const IS_LIVE = Prisma.sql`c.state NOT IN ('deleted', 'released')`;
export const LIVE = { state: { notIn: ['deleted', 'released'] } } satisfies Prisma.ClusterWhereInput;
