// The dev garden is the witness against the product, so it shares none of the product's types or rules.

export interface Metadata {
  name: string;
  namespace: string;
  uid: string;
  resourceVersion: string;
  generation: number;
  creationTimestamp: string;
  deletionTimestamp?: string;
  deletionGracePeriodSeconds?: number;
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
  finalizers?: string[];
  managedFields?: { manager: string; operation: string; fieldsV1?: object }[];
}

export interface Shoot {
  apiVersion?: string;
  kind?: string;
  metadata: Metadata;
  spec: ShootSpec;
  status?: ShootStatus;
}

export interface ShootSpec {
  cloudProfile?: { name?: string; kind?: string };
  cloudProfileName?: string;
  credentialsBindingName?: string;
  secretBindingName?: string;
  region?: string;
  purpose?: string;
  seedName?: string;
  schedulerName?: string;
  dns?: { domain?: string; providers?: { type?: string; primary?: boolean }[] };
  extensions?: { type?: string }[];
  provider?: { type?: string; workers?: Worker[]; workersSettings?: { sshAccess?: { enabled?: boolean } } };
  kubernetes?: { version?: string; kubeAPIServer?: { encryptionConfig?: { resources?: string[] } } };
  networking?: { type?: string; pods?: string; nodes?: string; services?: string; providerConfig?: object };
  hibernation?: { enabled?: boolean; schedules?: Schedule[] };
  maintenance?: {
    confineSpecUpdateRollout?: boolean;
    autoUpdate?: { kubernetesVersion?: boolean; machineImageVersion?: boolean };
    [field: string]: unknown;
  };
  resources?: { name?: string; resourceRef?: { apiVersion?: string; kind?: string; name?: string } }[];
  controlPlane?: { highAvailability?: { failureTolerance?: { type?: string } } };
  [field: string]: unknown;
}

export interface Worker {
  name: string;
  minimum?: number;
  maximum?: number;
  machine?: { type?: string; architecture?: string; image?: { name?: string; version?: string } };
  volume?: { type?: string; size?: string };
  zones?: string[];
  systemComponents?: { allow?: boolean };
}

export interface Schedule {
  start?: string;
  end?: string;
  location?: string;
}

export interface ShootStatus {
  observedGeneration?: number;
  lastOperation?: { type: string; state: string; progress: number; description: string; lastUpdateTime: string };
  lastErrors?: LastError[];
  retryCycleStartTime?: string;
  hibernated?: boolean;
  lastHibernationTriggerTime?: string;
  technicalID?: string;
  uid?: string;
  seedName?: string;
  conditions?: Condition[];
  constraints?: Condition[];
  advertisedAddresses?: { name: string; url: string }[];
  credentials?: { rotation?: Partial<Record<Credential, Rotation>> };
}

export type Credential =
  'certificateAuthorities' | 'serviceAccountKey' | 'etcdEncryptionKey' | 'sshKeypair' | 'observability';

export interface Rotation {
  phase?: string;
  lastInitiationTime?: string;
  lastCompletionTime?: string;
  autoCompleteAfterPrepared?: boolean;
  pendingWorkersRollouts?: { name: string }[];
}

export interface LastError {
  description: string;
  taskID?: string;
  codes?: string[];
  lastUpdateTime?: string;
}

export interface Condition {
  type: string;
  status: string;
  reason?: string;
  message?: string;
  lastUpdateTime?: string;
  lastTransitionTime?: string;
}

export const GROUP = 'core.gardener.cloud';
export const API_VERSION = `${GROUP}/v1beta1`;
export const GARDENER_API = `/apis/${API_VERSION}`;

export const CONFIRMATION = 'confirmation.gardener.cloud/deletion';
export const CONFIRMED_BY = 'deletion.gardener.cloud/confirmed-by';
export const FORCE = 'confirmation.gardener.cloud/force-deletion';
export const OPERATION = 'gardener.cloud/operation';
export const CREATED_BY = 'gardener.cloud/created-by';
export const EXPIRATION = 'shoot.gardener.cloud/expiration-timestamp';
export const TASKS_ANNOTATION = 'shoot.gardener.cloud/tasks';
export const STATUS_LABEL = 'shoot.gardener.cloud/status';
export const SEED_LABEL_PREFIX = 'name.seed.gardener.cloud/';
export const SCRIPT_ANNOTATION = 'dev-garden/script';
export const FINALIZER = 'gardener';
export const REFERENCE_FINALIZER = 'gardener.cloud/reference-protection';

/**
 * A custom resource's generation moves only with its spec, so admission counts force, retry and reconcile in this
 * spec field. Clients never see it.
 */
export const BUMPS_FIELD = 'devGardenBumps';

/** What Gardener does with each error code: whether it gives up at once, and whether it allows force. */
export const ERROR_CODES: Record<string, { fatal: boolean; forcible: boolean; text: string }> = {
  ERR_INFRA_UNAUTHENTICATED: { fatal: true, forcible: true, text: 'AuthFailure: the access key is not valid' },
  ERR_INFRA_UNAUTHORIZED: { fatal: true, forcible: true, text: 'AccessDenied: the account may not do this' },
  ERR_INFRA_DEPENDENCIES: { fatal: true, forcible: true, text: 'DependencyViolation: subnet-0a1b is still in use' },
  ERR_CONFIGURATION_PROBLEM: { fatal: true, forcible: true, text: 'InvalidParameterValue: no such network' },
  ERR_CLEANUP_CLUSTER_RESOURCES: { fatal: false, forcible: true, text: 'objects are still present in the cluster' },
  ERR_INFRA_QUOTA_EXCEEDED: { fatal: true, forcible: false, text: 'LimitExceeded: the quota is used up' },
  ERR_PROBLEMATIC_WEBHOOK: { fatal: true, forcible: false, text: 'a webhook in the cluster blocks system pods' },
  ERR_INFRA_RATE_LIMITS_EXCEEDED: { fatal: true, forcible: false, text: 'Throttling: too many requests' },
  ERR_RETRYABLE_INFRA_DEPENDENCIES: { fatal: false, forcible: false, text: 'the network is busy' },
  ERR_RETRYABLE_CONFIGURATION_PROBLEM: { fatal: false, forcible: false, text: 'a disruption budget blocks draining' },
  ERR_INFRA_RESOURCES_DEPLETED: { fatal: false, forcible: false, text: 'the zone is out of capacity' },
};

export function shootPath(namespace: string, name?: string): string {
  return `${GARDENER_API}/namespaces/${namespace}/shoots${name === undefined ? '' : `/${name}`}`;
}

export function pathOf({ metadata }: Shoot): string {
  return shootPath(metadata.namespace, metadata.name);
}

/** Whether the annotation is true, as Go parses a boolean. */
export function hasFlag(shoot: Shoot | undefined, annotation: string): boolean {
  return /^(true|True|TRUE|t|T|1)$/.test(shoot?.metadata.annotations?.[annotation] ?? '');
}

export function hasFinalizer(shoot: Shoot, finalizer: string): boolean {
  return shoot.metadata.finalizers?.includes(finalizer) ?? false;
}

export function workersOf(spec: ShootSpec): Worker[] {
  return spec.provider?.workers ?? [];
}

export function hibernationPossible(shoot: Shoot): Condition | undefined {
  return shoot.status?.constraints?.find(({ type }) => type === 'HibernationPossible');
}

/** Kubernetes timestamps are whole seconds. */
export function timestamp(ms: number = Date.now()): string {
  return `${new Date(ms).toISOString().slice(0, 19)}Z`;
}
