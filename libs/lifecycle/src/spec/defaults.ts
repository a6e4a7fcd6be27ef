import type { Cluster } from '../model/cluster.js';
import { anyAround, fieldNameOf, type Path } from './paths.js';

const POOL = 'spec.provider.workers.';

/** The fields that Gardener derives from another when they are left out. A pool's fields are relative to the pool. */
const DEPENDENT_DEFAULTS = new Map([
  [`${POOL}machine.image.name`, ['machine.image.version']],
  [`${POOL}machine.type`, ['machine.architecture', 'kubernetes.kubelet.kubeReserved']],
  [`${POOL}updateStrategy`, ['maxSurge', 'maxUnavailable', 'machineControllerManager.disableHealthTimeout']],
  [`${POOL}kubernetes.kubelet.failSwapOn`, ['kubernetes.kubelet.memorySwap']],
  [`${POOL}kubernetes.kubelet.featureGates.NodeSwap`, ['kubernetes.kubelet.memorySwap']],
  ['spec.cloudProfileName', ['spec.cloudProfile']],
  ['spec.cloudProfile.name', ['spec.cloudProfileName']],
  ['spec.kubernetes.kubelet.failSwapOn', ['spec.kubernetes.kubelet.memorySwap']],
  ['spec.kubernetes.kubelet.featureGates.NodeSwap', ['spec.kubernetes.kubelet.memorySwap']],
  ['spec.kubernetes.kubelet.maxParallelImagePulls', ['spec.kubernetes.kubelet.serializeImagePulls']],
  [
    'spec.kubernetes.clusterAutoscaler.maxEmptyBulkDelete',
    ['spec.kubernetes.clusterAutoscaler.maxScaleDownParallelism'],
  ],
]);

/** The defaults that Gardener must pick again once the field at `path` has changed. */
export function dependentDefaults(path: Path): Path[] {
  const field = fieldNameOf(path);
  const base = field.startsWith(POOL) ? path.slice(0, 4) : [];
  return (DEPENDENT_DEFAULTS.get(field) ?? []).map((dependent) => [...base, ...dependent.split('.')]);
}

/** The fields for which Gardener has no default. On an adopted Shoot, only these are sure to be its owner's choice. */
const NEVER_DEFAULTED = [
  /^(labels|annotations)\./,
  /^spec\.(region|credentialsBindingName|provider\.type|networking\.type|hibernation\.schedules)$/,
  /^spec\.controlPlane\.highAvailability\./,
  /^spec\.provider\.workers(\.(minimum|maximum|zones|machine\.type|volume\.size|taints|labels\..*))?$/,
];

/** Tells whether a field was asked for. An adopted cluster's spec also holds every default that its Shoot had. */
export function wasAskedFor({ origin, work }: Pick<Cluster, 'origin' | 'work'>): (path: Path) => boolean {
  if (origin !== 'adopted') return () => true;
  const wasPatched = anyAround(work.patched ?? []);
  return (path) => wasPatched(path) || NEVER_DEFAULTED.some((pattern) => pattern.test(fieldNameOf(path)));
}
