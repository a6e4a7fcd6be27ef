import type { Shoot } from './shoot.js';

// What shootkeeper writes on a Shoot. These names are stored in gardens, so they never change.
export const OUR_PREFIX = 'shootkeeper.dev/';
export const CLUSTER_ID_LABEL = `${OUR_PREFIX}cluster-id`;
export const INSTALLATION_LABEL = `${OUR_PREFIX}installation`;
export const APPLIED_FOR_LABEL = `${OUR_PREFIX}applied-for`;
export const HISTORY_FINALIZER = `${OUR_PREFIX}history`;
export const GRACE_ANNOTATION = `${OUR_PREFIX}grace-period-seconds`;
export const CREATE_ATTEMPT_ANNOTATION = `${OUR_PREFIX}create-attempt`;
export const OPERATION_ID_ANNOTATION = `${OUR_PREFIX}operation-id`;
export const FENCE_ANNOTATION = `${OUR_PREFIX}fence`;

/** The cluster that these labels name, if they are this installation's. */
export function labelledClusterId(labels: Record<string, string> | undefined, installation: string): string | null {
  return labels?.[INSTALLATION_LABEL] === installation ? (labels[CLUSTER_ID_LABEL] ?? null) : null;
}

/** The cluster whose apply put our finalizer on a Shoot that no cluster claims. */
export function lateApplierOf(labels: Record<string, string> | undefined): string | null {
  return labels?.[CLUSTER_ID_LABEL] ? null : (labels?.[APPLIED_FOR_LABEL] ?? null);
}

export function belongsToAnotherInstallation(shoot: Shoot, installation: string): boolean {
  return (shoot.metadata.labels?.[INSTALLATION_LABEL] ?? installation) !== installation;
}
