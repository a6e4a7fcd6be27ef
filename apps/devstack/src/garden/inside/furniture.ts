import type { Manifest } from '../kube/route.js';
import { workersOf, type Shoot } from '../shoot.js';

const MOST_NODES_PER_POOL = 3;

/** What a cluster starts with. With workers, that includes the things a force deletion would leak. */
export function furnitureOf({ spec, status }: Shoot): Manifest[] {
  const id = status?.technicalID;
  const namespaces = ['default', 'kube-system'].map((name) => core('Namespace', { name }, {}));
  if (workersOf(spec).length === 0) return namespaces;

  const nodes = workersOf(spec).flatMap(({ name: pool, minimum }) =>
    Array.from({ length: Math.min(minimum || 1, MOST_NODES_PER_POOL) }, (_, index) =>
      core(
        'Node',
        { name: `${pool}-${index + 1}`, labels: { 'worker.gardener.cloud/pool': pool } },
        { spec: { providerID: `local:///${id}-${pool}-${index + 1}` } },
      ),
    ),
  );
  const loadBalancer = {
    spec: { type: 'LoadBalancer', allocateLoadBalancerNodePorts: false, ports: [{ port: 443 }] },
    status: { loadBalancer: { ingress: [{ hostname: `${id}.lb.example.com` }] } },
  };
  const volume = {
    spec: {
      accessModes: ['ReadWriteOnce'],
      capacity: { storage: '10Gi' },
      csi: { driver: 'disk.csi.example.com', volumeHandle: `vol-${id}` },
    },
  };
  return [
    ...namespaces,
    ...nodes,
    core('Service', { name: 'ingress', namespace: 'default' }, loadBalancer),
    core('PersistentVolume', { name: 'data' }, volume),
  ];
}

function core(kind: string, metadata: Manifest['metadata'], fields: object): Manifest {
  return { apiVersion: 'v1', kind, metadata, ...fields };
}
