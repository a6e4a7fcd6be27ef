export interface Project {
  name: string;
  namespace: string;
  dualApprovalForDeletion?: DualApproval[];
}

export interface DualApproval {
  resource: string;
  selector: LabelSelector;
  includeServiceAccounts?: boolean;
}

export interface LabelSelector {
  matchLabels?: Record<string, string>;
  matchExpressions?: { key: string; operator: string; values?: string[] }[];
}

/** A project's name, whose namespace is then `garden-<name>`, or both. */
export type ProjectOption = string | { name: string; namespace: string };

export function projectOf(option: ProjectOption): Project {
  const project = typeof option === 'string' ? { name: option, namespace: `garden-${option}` } : { ...option };
  if (project.name.length > 10) throw new Error(`The project name "${project.name}" is over 10 characters long.`);
  return project;
}

/** Whether these rules keep `user` from both confirming and sending the deletion of a Shoot with these labels. */
export function needsSecondSubject(
  rules: DualApproval[] | undefined,
  labels: Record<string, string> | undefined,
  user: string,
): boolean {
  return (rules ?? []).some(
    ({ resource, selector, includeServiceAccounts = true }) =>
      resource === 'shoots' &&
      selects(selector, labels) &&
      (includeServiceAccounts || !user.startsWith('system:serviceaccount:')),
  );
}

function selects(selector: LabelSelector, labels: Record<string, string> = {}): boolean {
  return (
    Object.entries(selector.matchLabels ?? {}).every(([key, value]) => labels[key] === value) &&
    (selector.matchExpressions ?? []).every(({ key, operator, values }) => {
      const value = labels[key];
      const found = value !== undefined && (values?.includes(value) ?? true);
      return operator === 'In' || operator === 'Exists' ? found : !found;
    })
  );
}
