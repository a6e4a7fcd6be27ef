export { freePort, startPostgres, startRedis } from '../../apps/devstack/src/programs/index.js';
export { createDatabase, createEmptyDatabase, type TestDatabase } from './database.js';
export { eventually, untilPasses } from './eventually.js';
export { useRedis } from './redis.js';
export { scratchDir, sharedKubeApiServer, sharedPostgresUrl } from './shared-servers.js';
export { ApiClient, bodyOf, type Reply } from './api-client.js';
export { startGarden, uniqueProjectName, type GardenOptions } from './garden.js';
export { startSystem, type SystemOptions } from './start-system.js';
export type { NewCluster, System } from './system.js';
