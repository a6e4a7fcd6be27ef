import type { Condition } from '../model/attention.js';
import type { Cluster, Work } from '../model/cluster.js';
import type { Deletion, NextStep, Wait } from '../model/deletion.js';
import type { Exchange, GardenRequest } from '../model/garden-request.js';
import type { Pause, Policy } from '../model/policy.js';
import type { Shoot } from '../model/shoot.js';
import type { Time } from '../model/time.js';
import type { StepKind } from './brakes.js';
import type { Draft, Moment } from './draft.js';

export interface FinalizerSettings {
  strategy: 'merge-patch' | 'apply' | 'off';
  manager: string;
  force: boolean;
}

/** Where the Cleaners of ladder step 6 stand. `changedAt` is when one last changed something in the cluster. */
export type Unblocking = { running: boolean; changedAt: Time | null };

/** Everything besides cluster, Shoot and policy that a decision depends on. */
export interface ReconcileInput extends Moment {
  installation: string;
  finalizer: FinalizerSettings;
  pauses: Pause[];
  unblocking: Unblocking;
  /** The request that this pass has just made. */
  attempt?: Exchange;
}

/** What a rule may read. `shoot` is null if the cluster has none. */
export interface ReconcileContext extends ReconcileInput {
  cluster: Readonly<Cluster & { work: Readonly<Work> }>;
  policy: Policy;
  shoot: Shoot | null;
}
export type ShootContext = ReconcileContext & { shoot: Shoot };
export type DeletionContext = ShootContext & { deletion: Readonly<Deletion> };

/** A step that a rule would like to take, or a condition that it sees, or both. */
export interface Proposal {
  request?: GardenRequest;
  /** What to store if the step is taken. With no request, this is the whole step, and all rules are asked again. */
  record?: (draft: Draft) => void;
  /** The step is not taken before this time, and a pass is due then. */
  at?: Time;
  /** The holds and pauses that stop it. A pause of everything stops every request, unless this is `none`. */
  brake?: StepKind | 'none';
  /** Stores an intent with the request, so that callers see it coming and a later pass can fence it off. */
  fenced?: boolean;
  /** The request goes out only on a Shoot that was read just now. */
  needsFreshShoot?: boolean;
  /** Offers the step as the deletion's `nextStep`. */
  announce?: NextStep['action'];
  /** What an announced step, which has no request yet, still waits for. */
  waitsFor?: Wait;
  condition?: Condition;
}

/** A rule reads, and changes nothing. The exit decides which proposal is taken. */
export type Rule<Context = ReconcileContext> = (context: Context) => Proposal[];

export function withShoot(rule: Rule<ShootContext>): Rule {
  return (context) => (context.shoot ? rule({ ...context, shoot: context.shoot }) : []);
}
