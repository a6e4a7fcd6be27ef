export { adviceFor, messageOf, standstillOf } from './advice.js';
export { type Client, type ClientOptions, createClient } from './client.js';
export { type ClusterEvent, followEvents, type FollowOptions } from './events.js';
export { waitForOperation, type WaitOptions } from './operations.js';
export { allItems, eachItem } from './paging.js';
export { ConnectionError, ProblemError, unwrap } from './problems.js';
export type { components, operations, paths } from './schema.js';
export type * from './types.js';
