import { timestamp, workersOf, type Condition, type Shoot } from '../shoot.js';
import { scriptOf } from './script.js';

const HIBERNATION_MESSAGES: Record<string, string> = {
  True: 'No webhook would keep the cluster from waking.',
  False: 'A webhook with failurePolicy Fail would keep the cluster from waking.',
  Progressing: 'The constraint is checked again after a reconciliation.',
};

export function healthyConditions(shoot: Shoot): Condition[] {
  const types = ['APIServerAvailable', 'ControlPlaneHealthy', 'ObservabilityComponentsHealthy'];
  if (workersOf(shoot.spec).length > 0) types.push('EveryNodeReady');
  return [...types, 'SystemComponentsHealthy'].map((type) => condition(type, 'True', 'All checks pass.'));
}

/** What the next health check will find for `HibernationPossible`. */
export function checkedHibernationStatus(shoot: Shoot): string {
  return scriptOf(shoot).has('hibernation-refused') ? 'False' : 'True';
}

export function constraints(hibernationStatus: string): Condition[] {
  return [condition('HibernationPossible', hibernationStatus, HIBERNATION_MESSAGES[hibernationStatus] ?? '')];
}

function condition(type: string, status: string, message: string): Condition {
  const now = timestamp();
  return { type, status, reason: 'Checked', message, lastUpdateTime: now, lastTransitionTime: now };
}
