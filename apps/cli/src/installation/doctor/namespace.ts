import type { Garden, Permission } from '@app/gardener';
import { fieldOf, type JsonObject } from '@app/lifecycle';
import type { InstallationRepository } from '@app/store';
import { describeError } from '@app/telemetry';
import { failed, type Finding, ok, skipped, warning } from './finding.js';

const ROLE = 'deploy/garden-rbac.yaml';

export async function checkNamespace(
  garden: Garden,
  namespace: string,
  installation: InstallationRepository | null,
): Promise<Finding[]> {
  const permissions = await checkPermissions(garden, namespace);
  const check = `identity of ${namespace}`;
  try {
    const { uid, projectName } = await garden.getNamespace(namespace);
    const identity = installation
      ? judgeIdentity(namespace, uid, await installation.uidOf(namespace))
      : skipped(check, 'It needs the migrated database.');
    return [...permissions, identity, await checkDualApproval(garden, namespace, projectName)];
  } catch (error) {
    const remedy = `Check the name in SHOOTKEEPER_NAMESPACES, and that ${ROLE} is applied for it.`;
    return [
      ...permissions,
      failed(check, error, remedy),
      skipped(`dual approval in ${namespace}`, 'It needs the namespace.'),
    ];
  }
}

/** Every kind of request that the api and the workers send. */
function neededIn(namespace: string): Permission[] {
  return [
    ...['get', 'list', 'watch', 'create', 'patch', 'delete'].map((verb) => ({ verb, resource: 'shoots', namespace })),
    { verb: 'create', resource: 'shoots', subresource: 'adminkubeconfig', namespace },
    { verb: 'create', resource: 'shoots', subresource: 'viewerkubeconfig', namespace },
    { verb: 'get', resource: 'namespacedcloudprofiles', namespace },
    { verb: 'get', resource: 'namespaces', namespace, name: namespace },
    { verb: 'get', resource: 'cloudprofiles' },
  ];
}

async function checkPermissions(garden: Garden, namespace: string): Promise<Finding[]> {
  const check = `permissions in ${namespace}`;
  const needed = neededIn(namespace);
  try {
    const granted = await Promise.all(needed.map((permission) => garden.can(permission)));
    const missing = needed
      .filter((_, index) => !granted[index])
      .map(({ verb, resource, subresource }) => `${verb} ${resource}${subresource ? `/${subresource}` : ''}`);
    if (missing.length === 0) return [ok(check, `All ${needed.length} are granted.`)];
    const remedy = `Apply ${ROLE} in the garden, with the names of this project and of the kubeconfig's user.`;
    return [failed(check, `The kubeconfig's user may not: ${missing.join(', ')}.`, remedy)];
  } catch (error) {
    return [failed(check, error, 'Check that the credentials in KUBECONFIG have not expired.')];
  }
}

function judgeIdentity(namespace: string, uid: string, known: string | null): Finding {
  const check = `identity of ${namespace}`;
  if (known === null) return ok(check, `Its uid is ${uid}, which the first worker will remember.`);
  if (known === uid) return ok(check, `Its uid is ${uid}, as before.`);
  return failed(
    check,
    `Its uid is ${uid} and was ${known}, so this is another garden, and no work is done in it.`,
    `Point KUBECONFIG at the right garden. If the change is meant, run \`shootkeeper accept-garden ${namespace}\`.`,
  );
}

async function checkDualApproval(garden: Garden, namespace: string, projectName: string | null): Promise<Finding> {
  const check = `dual approval in ${namespace}`;
  const notAProject = "Name a Gardener project's namespace in SHOOTKEEPER_NAMESPACES, such as garden-dev.";
  if (projectName === null) return failed(check, 'The namespace belongs to no project.', notAProject);
  try {
    const project = await garden.getProject(projectName);
    if (!project) return failed(check, `Its project ${projectName} does not exist.`, notAProject);
    return judgeDualApproval(check, projectName, project);
  } catch (error) {
    return warning(
      check,
      describeError(error),
      "Make the kubeconfig's user a viewer of the project, as docs/garden.md shows.",
    );
  }
}

/** One identity cannot both confirm a deletion and send it, where a rule asks for two. */
function judgeDualApproval(check: string, name: string, project: JsonObject): Finding {
  const all = fieldOf(project.spec, 'dualApprovalForDeletion');
  const rules = (Array.isArray(all) ? all : []).filter((rule) => fieldOf(rule, 'resource') === 'shoots');
  if (rules.length === 0) return ok(check, `The project ${name} does not ask for it.`);

  const binding = rules.filter((rule) => fieldOf(rule, 'includeServiceAccounts') !== false);
  if (binding.length === 0) {
    const detail = `The project ${name} asks for it, except of service accounts.`;
    return warning(check, detail, "Make sure that the kubeconfig's user is a ServiceAccount.");
  }
  const remedy =
    `Set includeServiceAccounts: false in the project's spec.dualApprovalForDeletion and run as a ServiceAccount. ` +
    'Otherwise each deletion waits, as garden_refused, for a person to delete the Shoot.';
  const selectors = binding.map((rule) => fieldOf(rule, 'selector'));
  const matchesAll = selectors.some((selector) =>
    ['matchLabels', 'matchExpressions'].every((part) => Object.keys(fieldOf(selector, part) ?? {}).length === 0),
  );
  if (matchesAll) return failed(check, `The project ${name} needs two parties to delete any Shoot.`, remedy);
  return warning(
    check,
    `The project ${name} needs two parties to delete Shoots that match ${JSON.stringify(selectors)}.`,
    remedy,
  );
}
