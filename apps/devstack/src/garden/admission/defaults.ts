import { randomInt } from 'node:crypto';
import { minorOf, newestSupported, type ProfileSpec, type Version } from '../setup/cloud-profile.js';
import { workersOf, type ShootSpec, type Worker } from '../shoot.js';

type Fields = Record<string, unknown>;

const ALWAYS = {
  purpose: 'evaluation',
  schedulerName: 'default-scheduler',
  kubernetes: {
    kubeAPIServer: {
      defaultNotReadyTolerationSeconds: 300,
      eventTTL: '1h0m0s',
      logging: { verbosity: 2 },
      requests: { maxMutatingInflight: 200, maxNonMutatingInflight: 400 },
    },
  },
  maintenance: { autoUpdate: { kubernetesVersion: true } },
  networking: { ipFamilies: ['IPv4'], services: '100.64.0.0/13' },
};

const WITH_WORKERS = {
  kubernetes: {
    kubeControllerManager: { nodeCIDRMaskSize: 24, nodeMonitorGracePeriod: '40s' },
    kubeProxy: { enabled: true, mode: 'IPTables' },
    kubeScheduler: { profile: 'balanced' },
    kubelet: { failSwapOn: true, imageGCHighThresholdPercent: 50, kubeReserved: { cpu: '80m', memory: '1Gi' } },
  },
  maintenance: { autoUpdate: { machineImageVersion: true } },
  networking: { pods: '100.96.0.0/11' },
  provider: { workersSettings: { sshAccess: { enabled: true } } },
  systemComponents: { coreDNS: { autoscaling: { mode: 'horizontal' } } },
};

const POOL = {
  cri: { name: 'containerd' },
  minimum: 0,
  maximum: 0,
  maxSurge: 1,
  maxUnavailable: 0,
  systemComponents: { allow: true },
  updateStrategy: 'AutoRollingUpdate',
};

/** Fills in, in place, what Gardener would. `old` is the stored spec, on an update. */
export function applyDefaults(spec: ShootSpec, old: ShootSpec | undefined, profile: ProfileSpec): void {
  fillIn(spec, ALWAYS);
  const hour = randomInt(23);
  const at = (time: number): string => `${String(time).padStart(2, '0')}0000+0000`;
  fillIn(spec, { maintenance: { timeWindow: { begin: at(hour), end: at(hour + 1) } } });
  const version = resolve(spec.kubernetes?.version, profile.kubernetes.versions);
  spec.kubernetes = { ...spec.kubernetes, version };
  fillIn(spec, { cloudProfile: { kind: 'CloudProfile', name: spec.cloudProfileName } });
  if (minorOf(version) >= 34 && old?.cloudProfileName === spec.cloudProfileName) delete spec.cloudProfileName;

  if (workersOf(spec).length > 0) fillIn(spec, WITH_WORKERS);
  for (const pool of workersOf(spec)) {
    defaultPool(pool, old && workersOf(old).find(({ name }) => name === pool.name), profile);
  }
}

function defaultPool(pool: Worker, old: Worker | undefined, profile: ProfileSpec): void {
  fillIn(pool, POOL);
  const machine = (pool.machine ??= {});
  machine.architecture ??= profile.machineTypes.find(({ name }) => name === machine.type)?.architecture ?? 'amd64';
  const oldImage = old?.machine?.image;
  const name = machine.image?.name ?? oldImage?.name ?? profile.machineImages[0]?.name;
  const wanted = machine.image?.version ?? (name === oldImage?.name ? oldImage?.version : undefined);
  const versions = profile.machineImages.find((image) => image.name === name)?.versions ?? [];
  machine.image = { ...machine.image, name, version: resolve(wanted, versions) };
}

/** A short version, or none, becomes the newest supported match. One with no match stays, to be refused later. */
function resolve(wanted: string | undefined, versions: Version[]): string | undefined {
  return newestSupported(versions, wanted) ?? wanted;
}

function fillIn(target: object, defaults: Fields): void {
  const fields = target as Fields;
  for (const [key, value] of Object.entries(defaults)) {
    const current = fields[key];
    if (current === undefined || current === null) fields[key] = structuredClone(value);
    else if (typeof current === 'object' && typeof value === 'object' && !Array.isArray(value)) {
      fillIn(current, value as Fields);
    }
  }
}
