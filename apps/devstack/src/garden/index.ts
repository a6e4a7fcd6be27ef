export { GardenAdmin, shootManifest, specWithWorkers, workerlessSpec, type NewShoot } from './admin.js';
export {
  startKubeApiServer,
  type KubeApiServer,
  type KubeApiServerHandle,
  type KubeApiServerOptions,
} from './api-server.js';
export { startDevGarden, type DevGarden, type DevGardenOptions } from './dev-garden.js';
export type { ClusterClient, Pod, PodOptions } from './inside/cluster-client.js';
export { APPLY_PATCH, KubeClient, type Endpoint } from './kube/client.js';
export { ApiError } from './kube/status.js';
export { isShootWrite, type AuditEntry, type AuditLog, type AuditOptions, type GardenRequest } from './proxy/audit.js';
export type { Interceptor, Interference } from './proxy/faults.js';
export type { GardenUser } from './proxy/users.js';
export { LOCAL_PROFILE } from './setup/cloud-profile.js';
export { ERROR_CODES, SCRIPT_ANNOTATION, shootPath, timestamp, type Shoot as GardenShoot } from './shoot.js';
