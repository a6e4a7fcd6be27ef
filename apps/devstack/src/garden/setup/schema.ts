import { BUMPS_FIELD } from '../shoot.js';

export interface Schema {
  type?: string;
  properties?: Record<string, Schema>;
  items?: Schema;
  [extension: `x-kubernetes-${string}`]: unknown;
}

const text = { type: 'string' };
const whole = { type: 'integer' };
const flag = { type: 'boolean' };
const wholeOrText = { 'x-kubernetes-int-or-string': true };
export const freeForm: Schema = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };

export const object = (properties: Record<string, Schema>): Schema => ({ type: 'object', properties });
const listOf = (items: Schema): Schema => ({ type: 'array', items });
const each = (schema: Schema, names: string): Record<string, Schema> =>
  Object.fromEntries(names.split(' ').map((name) => [name, schema]));

const worker = object({
  ...each(text, 'name caBundle kubeletDataVolumeName updateStrategy'),
  ...each(whole, 'minimum maximum priority'),
  ...each(wholeOrText, 'maxSurge maxUnavailable'),
  ...each(freeForm, 'annotations labels cri kubernetes providerConfig machineControllerManager sysctls'),
  ...each(freeForm, 'clusterAutoscaler controlPlane'),
  ...each(listOf(freeForm), 'taints dataVolumes'),
  machine: object({
    ...each(text, 'type architecture'),
    image: object({ ...each(text, 'name version'), providerConfig: freeForm }),
  }),
  volume: object({ ...each(text, 'name type size'), encrypted: flag }),
  zones: listOf(text),
  systemComponents: object({ allow: flag }),
});

/** Fields that are not listed are dropped, as Gardener's typed decoding drops them. */
export const shootSpecSchema = object({
  [BUMPS_FIELD]: whole,
  ...each(text, 'cloudProfileName credentialsBindingName secretBindingName exposureClassName'),
  ...each(text, 'purpose region schedulerName seedName'),
  ...each(freeForm, 'addons controlPlane monitoring seedSelector systemComponents'),
  ...each(listOf(freeForm), 'accessRestrictions extensions resources tolerations'),
  cloudProfile: object(each(text, 'kind name')),
  dns: object({ domain: text, providers: listOf(freeForm) }),
  hibernation: object({ enabled: flag, schedules: listOf(object(each(text, 'start end location'))) }),
  kubernetes: object({
    version: text,
    ...each(freeForm, 'clusterAutoscaler etcd kubeAPIServer kubeControllerManager kubeProxy kubeScheduler'),
    ...each(freeForm, 'kubelet verticalPodAutoscaler'),
  }),
  maintenance: object({
    autoRotation: freeForm,
    autoUpdate: object(each(flag, 'kubernetesVersion machineImageVersion')),
    confineSpecUpdateRollout: flag,
    timeWindow: object(each(text, 'begin end')),
  }),
  networking: object({ ...each(text, 'type pods nodes services'), ipFamilies: listOf(text), providerConfig: freeForm }),
  provider: object({
    type: text,
    ...each(freeForm, 'controlPlaneConfig infrastructureConfig workersSettings'),
    workers: listOf(worker),
  }),
});

/** The first place where a value has the wrong JSON type, if any. */
export function findWrongType(value: unknown, schema: Schema, path: string): string | undefined {
  if (value === undefined || schema.type === undefined) return undefined;
  const type = Array.isArray(value) ? 'array' : Number.isInteger(value) ? 'integer' : typeof value;
  if (value === null || type !== schema.type) return `${path} must be of type ${schema.type}`;
  const problems = Object.entries(schema.items || schema.properties ? value : {}).map(([key, child]) =>
    findWrongType(child, schema.items ?? schema.properties?.[key] ?? {}, `${path}.${key}`),
  );
  return problems.find(Boolean);
}
