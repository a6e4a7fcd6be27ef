import { ApiError } from '../kube/status.js';
import { GROUP, type Shoot } from '../shoot.js';

/** A field and what is wrong with it. */
export type Problem = [field: string, message: string];

/** How Gardener's admission plugins refuse. */
export function forbidden({ metadata: { name } }: Shoot, why: string): ApiError {
  return new ApiError(403, `shoots.${GROUP} "${name}" is forbidden: ${why}`, { name, group: GROUP, kind: 'shoots' });
}

/** How Gardener's validation refuses. */
export function invalid({ metadata: { name } }: Shoot, problems: Problem[]): ApiError {
  const causes = problems.map(([field, message]) => ({ reason: 'FieldValueInvalid', field, message }));
  const message = `Shoot.${GROUP} "${name}" is invalid: ${listProblems(problems)}`;
  return new ApiError(422, message, { name, group: GROUP, kind: 'Shoot', causes });
}

export function listProblems(problems: Problem[]): string {
  const text = problems.map((problem) => problem.join(': ')).join(', ');
  return problems.length > 1 ? `[${text}]` : text;
}
