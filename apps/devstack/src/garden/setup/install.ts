import type { KubeClient } from '../kube/client.js';
import { manifestPath, type Manifest } from '../kube/route.js';
import { ignoring } from '../kube/status.js';
import { until } from '../kube/until.js';
import { API_VERSION, GARDENER_API, GROUP } from '../shoot.js';
import { AWS_PROFILE, LOCAL_PROFILE } from './cloud-profile.js';
import { freeForm, object, shootSpecSchema, type Schema } from './schema.js';

export const VIEWERS = 'dev-garden:viewers';

const RBAC = 'rbac.authorization.k8s.io';
const SHOOT_COLUMNS = Object.entries({
  Operation: '.status.lastOperation.type',
  State: '.status.lastOperation.state',
  Progress: '.status.lastOperation.progress',
  Hibernated: '.status.hibernated',
}).map(([name, jsonPath]) => ({ name, jsonPath, type: 'string' }));
const SHOOT_SELECTORS = ['.spec.seedName', '.status.seedName', '.spec.cloudProfileName'];

const DEFINITIONS = [
  definition('Shoot', 'Namespaced', shootSpecSchema, {
    additionalPrinterColumns: SHOOT_COLUMNS,
    selectableFields: SHOOT_SELECTORS.map((jsonPath) => ({ jsonPath })),
  }),
  definition('CloudProfile', 'Cluster', freeForm),
  definition('NamespacedCloudProfile', 'Namespaced', freeForm),
  definition('Project', 'Cluster', freeForm),
];

const ROLES = [
  ...readRole('dev-garden:profiles', 'system:authenticated', { [GROUP]: 'cloudprofiles' }),
  // A viewer kubeconfig reads everything but Secrets.
  ...readRole(VIEWERS, VIEWERS, {
    '': 'configmaps endpoints events namespaces nodes persistentvolumeclaims persistentvolumes pods replicationcontrollers serviceaccounts services',
    ...Object.fromEntries(
      ['admissionregistration', 'apiextensions', 'apiregistration', 'discovery', 'networking', 'storage']
        .map((name) => `${name}.k8s.io`)
        .concat('apps', 'autoscaling', 'batch', 'policy', RBAC)
        .map((group) => [group, '*']),
    ),
  }),
];

export async function applyAll(client: KubeClient, manifests: Manifest[]): Promise<void> {
  await Promise.all(manifests.map((manifest) => client.apply(manifestPath(manifest), manifest)));
}

/** Gives a bare kube-apiserver what all projects share. Safe to repeat. */
export async function installGardener(client: KubeClient): Promise<void> {
  await applyAll(client, [...DEFINITIONS, ...ROLES]);
  for (const { metadata } of DEFINITIONS) {
    const [plural] = metadata.name.split('.');
    await until(metadata.name, () => client.get(`${GARDENER_API}/${plural}?limit=1`).catch(ignoring(404, 429, 503)));
  }
  await applyAll(client, [
    { apiVersion: API_VERSION, kind: 'CloudProfile', metadata: { name: 'local' }, spec: LOCAL_PROFILE },
    { apiVersion: API_VERSION, kind: 'CloudProfile', metadata: { name: 'aws' }, spec: AWS_PROFILE },
  ]);
}

function definition(kind: string, scope: string, spec: Schema, extras: object = {}): Manifest {
  const plural = `${kind.toLowerCase()}s`;
  const status = { ...freeForm, properties: { seedName: { type: 'string' } } };
  const schema = { openAPIV3Schema: object({ spec, status }) };
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${GROUP}` },
    spec: {
      group: GROUP,
      scope,
      names: { kind, plural },
      versions: [{ name: 'v1beta1', served: true, storage: true, schema, subresources: { status: {} }, ...extras }],
    },
  };
}

function readRole(name: string, group: string, resources: Record<string, string>): Manifest[] {
  const common = { apiVersion: `${RBAC}/v1`, metadata: { name } };
  const rules = Object.entries(resources).map(([apiGroup, names]) => ({
    apiGroups: [apiGroup],
    resources: names.split(' '),
    verbs: ['get', 'list', 'watch'],
  }));
  const roleRef = { apiGroup: RBAC, kind: 'ClusterRole', name };
  return [
    { ...common, kind: 'ClusterRole', rules },
    { ...common, kind: 'ClusterRoleBinding', roleRef, subjects: [{ apiGroup: RBAC, kind: 'Group', name: group }] },
  ];
}
