import { annotationOf, type Shoot } from '@app/lifecycle';
import { needsSecondSubject } from '../../apps/devstack/src/garden/project.js';
import { UsageError } from './options.js';
import type { Site } from './own-shoot.js';

const CREATED_BY = 'gardener.cloud/created-by';

/**
 * Whether the project would refuse our DELETE of this Shoot. A dry run tells our user's name and the labels that the
 * Shoot would have. It throws if nobody could delete the Shoot then, so that the suite does not create it.
 */
export async function needsApprover({ garden, approver, namespace }: Site, manifest: object): Promise<boolean> {
  const shoot: Shoot = await garden.createShoot(manifest, { dryRun: true });
  const user = annotationOf(shoot, CREATED_BY) ?? '';
  const { projectName } = await garden.getNamespace(namespace);
  const project: any = await garden.getProject(projectName ?? '').catch(({ message }) => {
    throw new UsageError(`The suite creates nothing until it knows that it may delete it. ${message}`);
  });
  if (!needsSecondSubject(project?.spec.dualApprovalForDeletion, shoot.metadata.labels, user)) return false;

  const problem = `The project ${projectName} asks for dual approval, so ${user} could not delete the suite's Shoots.`;
  if (!approver) throw new UsageError(`${problem} Name a second user with --approver-kubeconfig.`);
  if (!(await approver.can({ verb: 'delete', resource: 'shoots', namespace }))) {
    throw new UsageError(`${problem} The user of --approver-kubeconfig may not delete Shoots either.`);
  }
  const theirs = await approver.createShoot(manifest, { dryRun: true }).catch(() => null);
  if (theirs && annotationOf(theirs, CREATED_BY) === user) {
    throw new UsageError(`${problem} --approver-kubeconfig names the same user.`);
  }
  return true;
}
