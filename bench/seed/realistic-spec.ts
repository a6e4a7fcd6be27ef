import { specWithWorkers } from '../../apps/devstack/src/garden/index.js';
import { range } from '../clients/pacing.js';

const ZONES = ['local-a', 'local-b', 'local-c'];

function pool(index: number) {
  return {
    ...{ name: `pool-${index}`, minimum: 1, maximum: 20, maxSurge: 3, maxUnavailable: 0, zones: ZONES },
    machine: { type: 'local', architecture: 'amd64', image: { name: 'local', version: '1.1.0' } },
    volume: { type: 'standard', size: '80Gi' },
    cri: { name: 'containerd' },
    labels: { 'example.com/workload': `class-${index}`, 'example.com/cost-centre': '4711-platform' },
    taints: [{ key: 'example.com/dedicated', value: `class-${index}`, effect: 'PreferNoSchedule' }],
    kubernetes: {
      kubelet: {
        ...{ maxPods: 110, failSwapOn: true, imageGCHighThresholdPercent: 50, imageGCLowThresholdPercent: 40 },
        kubeReserved: { cpu: '80m', memory: '1Gi', pid: '20k' },
        evictionHard: { memoryAvailable: '100Mi', imageFSAvailable: '5%', nodeFSAvailable: '5%' },
      },
    },
  };
}

/** With Gardener's defaults, status and managed fields, the garden serves this Shoot as about 10 KB. */
export function realisticSpec() {
  const zones = ZONES.map((name, index) => ({
    name,
    workers: `10.0.${index * 64}.0/19`,
    public: `10.0.${index * 64 + 32}.0/20`,
    internal: `10.0.${index * 64 + 48}.0/20`,
  }));
  return {
    ...specWithWorkers(),
    purpose: 'production',
    provider: {
      type: 'local',
      infrastructureConfig: { kind: 'InfrastructureConfig', networks: { vpc: { cidr: '10.0.0.0/16' }, zones } },
      workers: range(5).map(pool),
    },
    kubernetes: {
      kubeAPIServer: {
        auditConfig: { auditPolicy: { configMapRef: { name: 'platform-audit-policy' } } },
        structuredAuthentication: { configMapName: 'platform-authentication' },
        requests: { maxNonMutatingInflight: 400, maxMutatingInflight: 200 },
      },
      clusterAutoscaler: { scaleDownDelayAfterAdd: '1h0m0s', scaleDownUnneededTime: '30m0s', expander: 'least-waste' },
    },
    extensions: ['dns', 'cert', 'oidc', 'auditlog'].map((name) => ({
      type: `shoot-${name}-service`,
      providerConfig: { apiVersion: `service.${name}.extensions.gardener.cloud/v1alpha1`, kind: 'Config' },
    })),
  };
}
