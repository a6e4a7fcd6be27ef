export { freePort, startPostgres, startRedis } from '../../apps/devstack/src/programs/index.js';
export { createDatabase, createEmptyDatabase, type TestDatabase } from './database.js';
export { eventually } from './eventually.js';
export { useRedis } from './redis.js';
export { scratchDir, sharedPostgresUrl } from './shared-servers.js';
