import type { Cluster, Schemas } from '@app/client';
import { type Principal, type Role, roleObstacle } from '../session/roles.js';

export type Escalation = Schemas['EscalationAction'];
export type Diagnosis = Schemas['Diagnosis'];
export type ActionName =
  Escalation | 'kubeconfig' | 'hibernate' | 'wake' | 'retry_failed' | 'protect' | 'unprotect' | 'delete' | 'release';

interface Action {
  verb: string;
  effect: string;
  role: Role;
  /** What is lost, for a step that cannot be undone. */
  loss?: string;
}

export const ACTIONS: Record<ActionName, Action> = {
  kubeconfig: {
    verb: 'Kubeconfig',
    role: 'provisioner',
    effect: 'Download a short-lived kubeconfig. The history records that you did.',
  },
  hibernate: {
    verb: 'Hibernate',
    role: 'provisioner',
    effect: 'Stop the nodes and the control plane. Volumes are kept.',
  },
  wake: { verb: 'Wake', role: 'provisioner', effect: 'Start the control plane and the nodes again.' },
  retry_failed: { verb: 'Retry', role: 'provisioner', effect: 'Ask Gardener to try again what it gave up on.' },
  protect: {
    verb: 'Protect',
    role: 'provisioner',
    effect: 'Refuse deletion and expiry until protection is taken off.',
  },
  unprotect: {
    verb: 'Unprotect',
    role: 'provisioner',
    effect: 'Allow deletion again. If its expiry has passed, deletion starts at once.',
  },
  delete: {
    verb: 'Delete',
    role: 'provisioner',
    effect: 'Delete the cluster, after retention if its policy has one.',
    loss: 'Once the deletion goes to the garden, the control plane, the nodes, every workload and the data on its volumes are destroyed.',
  },
  release: {
    verb: 'Release',
    role: 'admin',
    effect: 'Stop managing the cluster. Its Shoot stays.',
    loss: 'This record is closed for good. Nobody watches the Shoot, its expiry or its deletion until it is adopted again.',
  },
  restore: {
    verb: 'Restore',
    role: 'provisioner',
    effect: 'Call the deletion off, and bring the cluster back as it was.',
  },
  retry: {
    verb: 'Retry',
    role: 'operator',
    effect: 'Once the cause is fixed, ask Gardener to try again. Nothing leaks.',
  },
  unblock: { verb: 'Unblock', role: 'operator', effect: "Run the policy's Cleaners inside the cluster." },
  hold: { verb: 'Hold', role: 'operator', effect: 'Stop every step that has not been sent, force included.' },
  resume: { verb: 'Resume', role: 'operator', effect: 'Lift the hold, so that the next step is sent.' },
  purge: {
    verb: 'Purge',
    role: 'operator',
    effect: 'End retention and delete now.',
    loss: 'Restore is no longer possible. The control plane, every workload and the data on the volumes are destroyed.',
  },
  remove_finalizer: {
    verb: 'Remove',
    role: 'operator',
    effect: "Take another controller's finalizer off the Shoot.",
    loss: 'Whatever its controller had left to clean up stays as it is.',
  },
  force: {
    verb: 'Force',
    role: 'operator',
    effect: 'Drop the cluster without cleaning up its cloud resources.',
    loss: 'Gardener forgets the cluster. Its machines, load balancers, volumes and networks may stay in the cloud account, and cost money until someone removes them by hand. A leak report lists those that are known.',
  },
};

export interface Offer {
  name: ActionName;
  finalizer?: string;
  /** Why it is not allowed now, or null. */
  obstacle: string | null;
  suggested?: boolean;
}

export const isClosed = ({ state }: Cluster): boolean => state === 'deleted' || state === 'released';
const isRetained = ({ state }: Cluster): boolean => state === 'retiring' || state === 'retained';
const unless = (holds: unknown, why: string): string | null => (holds ? null : why);

function runningOffers({ state, shoot, deletionProtection, hold }: Cluster): Offer[] {
  const hasComeUp = shoot && state !== 'pending' && state !== 'provisioning';
  const isAsleep = state === 'hibernated' || state === 'hibernating';
  const power = (name: ActionName): Offer => ({
    name,
    obstacle: unless(hasComeUp, 'The cluster has not come up yet.'),
  });
  return [
    // A failed cluster may have failed on its way to sleep or on its way back.
    ...(state === 'failed'
      ? [{ name: 'retry_failed' as const, obstacle: null }, power('hibernate'), power('wake')]
      : [power(isAsleep ? 'wake' : 'hibernate')]),
    { name: deletionProtection ? 'unprotect' : 'protect', obstacle: null },
    ...(hold ? [{ name: 'resume' as const, obstacle: null }] : []),
    { name: 'delete', obstacle: unless(!deletionProtection, 'The cluster is protected. Unprotect it first.') },
  ];
}

function forceObstacle(diagnosis: Diagnosis | undefined): string | null {
  if (!diagnosis) return 'The force checks have not been read yet.';
  const { allowed, checks } = diagnosis.force;
  const failed = checks.find(({ passed, bindsAdmin }) => !passed && bindsAdmin);
  return unless(allowed, failed?.detail ?? 'A force check fails.');
}

function deletionOffers(cluster: Cluster, diagnosis: Diagnosis | undefined): Offer[] {
  const { startedAt, hold } = cluster.deletion ?? {};
  const restore: Offer = { name: 'restore', obstacle: unless(!startedAt, 'The deletion has gone to the garden.') };
  const brake: Offer = { name: hold ? 'resume' : 'hold', obstacle: null };
  const gardenerIsDone = cluster.attention?.reason === 'foreign_finalizer';
  const retry: Offer = { name: 'retry', obstacle: unless(!gardenerIsDone, 'Gardener has nothing left to try.') };
  if (isRetained(cluster))
    return [restore, ...(cluster.state === 'retiring' ? [retry] : []), brake, { name: 'purge', obstacle: null }];
  const finalizers = diagnosis?.actions.filter(({ action }) => action === 'remove_finalizer') ?? [];
  return [
    retry,
    {
      name: 'unblock',
      obstacle: unless(startedAt && !gardenerIsDone, 'Cleaners run only while Gardener is deleting.'),
    },
    brake,
    ...finalizers.map(({ finalizer }): Offer => ({ name: 'remove_finalizer', finalizer, obstacle: null })),
    { name: 'force', obstacle: forceObstacle(diagnosis) },
    restore,
  ];
}

/** What can be done to a cluster in its present phase, and why not where it cannot. The api judges each again. */
export function offersFor(cluster: Cluster, me: Principal, diagnosis?: Diagnosis): Offer[] {
  if (isClosed(cluster)) return [];
  const offers: Offer[] = [
    ...(cluster.deletion ? deletionOffers(cluster, diagnosis) : runningOffers(cluster)),
    { name: 'kubeconfig', obstacle: unless(cluster.shoot?.apiServerUrl, 'The cluster has no API server.') },
    { name: 'release', obstacle: null },
  ];
  return offers.map((offer) => {
    const obstacle = roleObstacle(me, ACTIONS[offer.name].role) ?? offer.obstacle;
    const isAdvised = cluster.attention !== null && diagnosis?.actions[0]?.action === offer.name;
    return { ...offer, obstacle, suggested: isAdvised && !obstacle && !ACTIONS[offer.name].loss };
  });
}
