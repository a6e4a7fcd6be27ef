export type { CloudAccount, CloudResource, Findings, ShootLocation } from './model/provider.js';
export { isClean, leakedOf, track, type TrackedResource, type Tracking } from './model/tracking.js';
export { findResources, listingCommands, locate, teardownScript } from './providers.js';
