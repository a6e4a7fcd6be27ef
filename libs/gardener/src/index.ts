export { ClusterConnection, type DeleteOptions, type ListOptions } from './cluster/cluster-connection.js';
export type { GroupVersionKind } from './cluster/discovery.js';
export {
  inspectCluster,
  type ClusterInspection,
  type DownApiService,
  type DownWebhook,
  type TerminatingObject,
} from './cluster/inspection.js';
export { openCluster } from './cluster/open-cluster.js';
export { readInventory, type InventoryItem } from './cluster/inventory.js';
export type { RequestRecord } from './connection/api-client.js';
export { type Guarded, VERBS } from './connection/call.js';
export { KubeconfigError } from './connection/kubeconfig.js';
export { currentRequester, forEveryone, onBehalfOf } from './connection/requester.js';
export { GardenError, type FieldCause, type GardenErrorKind } from './garden-error.js';
export { allShoots } from './garden/all-shoots.js';
export {
  Garden,
  type GardenOptions,
  type KubeconfigAccess,
  type Permission,
  type WriteOptions,
} from './garden/garden.js';
export { gardenOf } from './garden/garden-of.js';
export { patiently } from './patiently.js';
export type { ShootChange, ShootEntry } from './watch/shoot-cache.js';
export { ShootWatch, type ShootWatchOptions } from './watch/shoot-watch.js';
