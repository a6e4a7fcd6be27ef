import { dependentDefaults, wasAskedFor } from './defaults.js';
import { formatPath, parsePath } from './paths.js';

const POOL = 'spec.provider.workers[a].';
const KUBELET = 'kubernetes.kubelet.';

it.each([
  [POOL, 'machine.image.name', ['machine.image.version']],
  [POOL, 'machine.type', ['machine.architecture', `${KUBELET}kubeReserved`]],
  [POOL, 'updateStrategy', ['maxSurge', 'maxUnavailable', 'machineControllerManager.disableHealthTimeout']],
  ...[POOL, 'spec.'].flatMap((base) =>
    ['failSwapOn', 'featureGates.NodeSwap'].map((field) => [base, KUBELET + field, [`${KUBELET}memorySwap`]]),
  ),
  ['spec.', 'cloudProfileName', ['cloudProfile']],
  ['spec.', 'cloudProfile.name', ['cloudProfileName']],
  ['spec.', `${KUBELET}maxParallelImagePulls`, [`${KUBELET}serializeImagePulls`]],
  ['spec.kubernetes.clusterAutoscaler.', 'maxEmptyBulkDelete', ['maxScaleDownParallelism']],
  ['spec.', 'region', []],
])('a change of %s%s lets Gardener pick %j again', (base, field, dependents) => {
  expect(dependentDefaults(parsePath(base + field)).map(formatPath)).toEqual(dependents.map((each) => base + each));
});

it.each([
  ...[
    'labels.a',
    'spec.region',
    'spec.controlPlane.highAvailability.a',
    'spec.provider.workers',
    `${POOL}labels.ab`,
    'spec.dns.domain',
  ].map((field) => [field, true]),
  ...[`${POOL}maxSurge`, 'spec.regions', 'spec.a.labels.b', 'spec.purpose'].map((field) => [field, false]),
])("%s of an adopted Shoot is its owner's choice: %s", (field, asked) => {
  const work = { patched: [['spec', 'dns']] };
  expect(wasAskedFor({ origin: 'adopted', work })(parsePath(field))).toBe(asked);
  expect(wasAskedFor({ origin: 'created', work })(parsePath(field))).toBe(true);
});
