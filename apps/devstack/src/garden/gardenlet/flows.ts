import { FORCE, hasFlag, type Shoot } from '../shoot.js';

export const TASKS = {
  controlPlane: 'Deploying the control plane',
  infrastructure: 'Waiting until shoot infrastructure has been reconciled',
  workers: 'Waiting until shoot worker nodes have been reconciled',
  hibernate: 'Hibernating control plane',
  health: 'Waiting until system components are healthy',
  wakeForDeletion: 'Waking the hibernated control plane',
  cleanApis: 'Cleaning extended API groups',
  cleanResources: 'Cleaning Kubernetes resources',
  destroyWorkers: 'Waiting until shoot worker nodes have been terminated',
  destroyInfrastructure: 'Waiting until shoot infrastructure has been deleted',
  dropExtensions: 'Deleting extension resources',
  dropMachines: 'Deleting machine resources',
  dropDns: 'Destroying external domain DNS record',
  dropNamespace: 'Deleting shoot namespace',
};

export type Task = keyof typeof TASKS;

export interface Flow {
  type: 'Create' | 'Reconcile' | 'Delete';
  title: string;
  tasks: Task[];
}

/** The flow is chosen when an attempt starts, and nothing interrupts it. */
export function flowFor(shoot: Shoot): Flow {
  const { lastOperation: last, hibernated } = shoot.status ?? {};
  if (hasFlag(shoot, FORCE)) {
    const tasks: Task[] = ['dropExtensions', 'dropMachines', 'dropDns', 'dropNamespace'];
    return { type: 'Delete', title: 'Shoot cluster force deletion', tasks };
  }
  if (shoot.metadata.deletionTimestamp) {
    const tasks: Task[] = ['cleanApis', 'cleanResources', 'destroyWorkers', 'destroyInfrastructure'];
    if (hibernated) tasks.unshift('wakeForDeletion');
    return { type: 'Delete', title: 'Shoot cluster deletion', tasks: shoot.status?.uid ? tasks : [] };
  }
  const isNew = !last || (last.type === 'Create' && last.state !== 'Succeeded');
  const tasks: Task[] = ['controlPlane', 'infrastructure', 'workers'];
  tasks.push(shoot.spec.hibernation?.enabled ? 'hibernate' : 'health');
  return { type: isNew ? 'Create' : 'Reconcile', title: 'Shoot cluster reconciliation', tasks };
}
