import { adviceFor, type Cluster, type Schemas } from '@app/client';
import { obstacleTo } from '../api/allowed-actions.js';

export type Escalation = Schemas['EscalationAction'];
export type Diagnosis = Schemas['Diagnosis'];
export type ActionName =
  Escalation | 'kubeconfig' | 'hibernate' | 'wake' | 'protect' | 'unprotect' | 'delete' | 'release' | 'lift_pause';

interface Action {
  verb: string;
  effect: string;
  /** What is lost, for a step that cannot be undone. */
  loss?: string;
}

export const ACTIONS: Record<ActionName, Action> = {
  kubeconfig: { verb: 'Kubeconfig', effect: 'Download a short-lived kubeconfig. The history records that you did.' },
  hibernate: { verb: 'Hibernate', effect: 'Stop the nodes and the control plane. Volumes are kept.' },
  wake: { verb: 'Wake', effect: 'Start the control plane and the nodes again.' },
  protect: { verb: 'Protect', effect: 'Refuse deletion and expiry until protection is taken off.' },
  unprotect: { verb: 'Unprotect', effect: 'Allow deletion and expiry again.' },
  delete: {
    verb: 'Delete',
    effect: 'Delete the cluster, with all the data inside.',
    loss: 'The control plane, the nodes, every workload and the data on its volumes are destroyed.',
  },
  release: {
    verb: 'Release',
    effect: 'Stop managing the cluster. Its Shoot stays.',
    loss: 'This record is closed for good. Nobody watches the Shoot, its expiry or its deletion until it is adopted again.',
  },
  restore: { verb: 'Restore', effect: 'Call the deletion off, and bring the cluster back as it was.' },
  retry: { verb: 'Retry', effect: 'Once the cause is fixed, ask Gardener to try again.' },
  unblock: { verb: 'Unblock', effect: "Run the policy's Cleaners inside the cluster." },
  hold: { verb: 'Hold', effect: 'Stop every step that has not been sent, force included.' },
  resume: { verb: 'Resume', effect: 'Lift the hold, so that the next step is sent.' },
  lift_pause: { verb: 'Lift pause', effect: 'Lift the pause for every cluster that it covers.' },
  purge: {
    verb: 'Purge',
    effect: 'End retention and delete now.',
    loss: 'Restore is no longer possible. The control plane, every workload and the data on the volumes are destroyed.',
  },
  remove_finalizer: {
    verb: 'Remove',
    effect: "Take another controller's finalizer off the Shoot.",
    loss: 'Whatever its controller had left to clean up stays as it is.',
  },
  force: {
    verb: 'Force',
    effect: 'Drop the cluster without cleaning up its cloud resources.',
    loss: 'Gardener forgets the cluster. Its machines, load balancers, volumes and networks may stay in the cloud account, and cost money until someone removes them by hand. A leak report lists those that are known.',
  },
};

export interface Offer {
  name: ActionName;
  finalizer?: string;
  pauseId?: string;
  /** The api's advice about it, if there is any. */
  detail?: string;
  /** Why it is not allowed now, or null. */
  obstacle: string | null;
  suggested: boolean;
}

export const isClosed = ({ closedAt }: Cluster): boolean => closedAt !== null;

/** The buttons that a reader looks for in this phase. They stay in view when they are off, to say why. */
function expectedActions({ state, deletion, hold, deletionProtection }: Cluster): ActionName[] {
  const brake = hold ? 'resume' : 'hold';
  if (state === 'retiring' || state === 'retained') return ['restore', brake, 'purge'];
  if (deletion) return ['retry', 'unblock', brake, 'force', 'restore'];
  return [
    ...(state === 'failed' ? (['retry'] as const) : []),
    state === 'hibernated' || state === 'hibernating' ? 'wake' : 'hibernate',
    deletionProtection ? 'unprotect' : 'protect',
    'delete',
  ];
}

/** Shown only while the api allows them. */
const OCCASIONAL: ActionName[] = ['retry', 'resume', 'hibernate', 'wake'];

const isKnown = (action: string): action is ActionName => Object.hasOwn(ACTIONS, action);

/** The buttons of a cluster's page. The api's first advice is highlighted, unless it cannot be undone. */
export function offersFor(cluster: Cluster, diagnosis?: Diagnosis): Offer[] {
  if (isClosed(cluster)) return [];
  const advice = adviceFor(cluster, diagnosis?.actions);
  const waits = cluster.deletion?.nextStep?.waitsFor ?? [];
  const isHeldUp = cluster.attention !== null || waits.some(({ type }) => type === 'hold' || type === 'pause');
  const offer = (name: ActionName, given = advice.find(({ action }) => action === name)): Offer => {
    const { finalizer, pauseId, detail } = given ?? {};
    const obstacle = obstacleTo(cluster, name);
    const suggested = isHeldUp && given !== undefined && given === advice[0] && !obstacle && !ACTIONS[name].loss;
    return { name, finalizer, pauseId, detail, obstacle, suggested };
  };
  const usual = new Set([...expectedActions(cluster), ...OCCASIONAL.filter((name) => !obstacleTo(cluster, name))]);
  const advised = advice.flatMap((each) =>
    isKnown(each.action) && !usual.has(each.action) ? offer(each.action, each) : [],
  );
  return [...advised, ...[...usual, 'kubeconfig' as const, 'release' as const].map((name) => offer(name))];
}
