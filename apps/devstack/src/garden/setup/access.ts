import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseAllDocuments } from 'yaml';
import type { KubeClient } from '../kube/client.js';
import type { Manifest } from '../kube/route.js';
import { until } from '../kube/until.js';
import type { Project } from '../project.js';
import { API_VERSION, GROUP } from '../shoot.js';
import { applyAll } from './install.js';

const ROLE_FILE = 'deploy/garden-rbac.yaml';

export async function createProject(client: KubeClient, { name, namespace }: Project): Promise<void> {
  const labels = { 'gardener.cloud/role': 'project', 'project.gardener.cloud/name': name };
  await applyAll(client, [
    { apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace, labels } },
    { apiVersion: API_VERSION, kind: 'Project', metadata: { name }, spec: { namespace } },
  ]);
}

/** Gives a ServiceAccount in `home` the documented rights, and no others, in each project. Returns its user name. */
export async function grantRole(
  client: KubeClient,
  account: string,
  home: string,
  projects: Project[],
): Promise<string> {
  const user = `system:serviceaccount:${home}:${account}`;
  const template = await readFile(findRoleFile(), 'utf8');
  for (const { name, namespace } of projects) {
    const text = template.replace(/garden-dev|(?<=name: )shootkeeper/g, (found) =>
      found === 'shootkeeper' ? account : namespace,
    );
    const manifests = parseAllDocuments(text).map((document) => document.toJS() as Manifest);
    for (const { subjects = [] } of manifests) {
      for (const subject of subjects as { namespace: string }[]) subject.namespace = home;
    }
    await applyAll(client, [
      ...manifests.filter(({ kind }) => kind !== 'ServiceAccount' || namespace === home),
      ...projectReader(user, name),
    ]);
    await until('the role to apply', () => mayDo(client, user, { verb: 'list', resource: 'shoots', namespace }));
    await until('the role to apply', () => mayDo(client, user, { verb: 'get', resource: 'projects', name }));
  }
  return user;
}

/** The part of a project's member role `viewer` that shootkeeper uses. */
function projectReader(user: string, project: string): Manifest[] {
  const common = { apiVersion: 'rbac.authorization.k8s.io/v1', metadata: { name: `${user}:${project}` } };
  const rules = [{ apiGroups: [GROUP], resources: ['projects'], resourceNames: [project], verbs: ['get'] }];
  const roleRef = { kind: 'ClusterRole', ...common.metadata };
  return [
    { ...common, kind: 'ClusterRole', rules },
    { ...common, kind: 'ClusterRoleBinding', roleRef, subjects: [{ kind: 'User', name: user }] },
  ];
}

export async function mayDo(client: KubeClient, user: string, action: object): Promise<boolean> {
  const review = await client.create<{ status: { allowed: boolean } }>(
    '/apis/authorization.k8s.io/v1/subjectaccessreviews',
    { spec: { user, resourceAttributes: { group: GROUP, ...action } } },
  );
  return review.status.allowed;
}

/** Looks upwards, because this file runs from the source tree under Jest and from dist/ otherwise. */
function findRoleFile(): string {
  for (let dir = dirname(fileURLToPath(import.meta.url)); ; dir = dirname(dir)) {
    if (existsSync(join(dir, ROLE_FILE))) return join(dir, ROLE_FILE);
    if (dir === dirname(dir)) throw new Error(`The dev garden needs ${ROLE_FILE}, which is not in this installation.`);
  }
}
