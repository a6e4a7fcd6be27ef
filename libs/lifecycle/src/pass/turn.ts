import type { AttentionReason, Cluster } from '../model/cluster.js';
import { Draft, type Moment } from './draft.js';
import type { JsonObject } from '../model/json.js';
import type { Pause, Policy } from '../model/policy.js';
import type { Shoot } from '../model/shoot.js';
import { after, type Time } from '../model/time.js';
import type { GardenRequest, Exchange, Request, Step } from '../model/garden-request.js';

export interface FinalizerSettings {
  strategy: 'merge-patch' | 'apply' | 'off';
  manager: string;
  force: boolean;
}

/** Where the Cleaners of ladder step 6 stand. */
export interface Unblocking {
  running: boolean;
  /** When one last changed something in the cluster. */
  changedAt: Time | null;
}

/** Everything besides cluster, Shoot and policy that a decision depends on. */
export interface ReconcileInput extends Moment {
  installation: string;
  finalizer: FinalizerSettings;
  pauses: Pause[];
  unblocking: Unblocking;
  /** The action that this pass has just tried. */
  attempt?: Exchange;
}

export interface Concern {
  advice: string;
  evidence?: JsonObject;
}

/** Lifting a pause makes waiting clusters due. This catches the ones that only wait to tidy up. */
const PAUSED_RECHECK_SECONDS = 30;

/**
 * One call of `decide`. Rules run in order of urgency and each may ask for a request; the first to ask gets it,
 * and the others ask again on the next turn.
 */
export class Turn extends Draft {
  action: GardenRequest | null = null;
  dueAt: Time | null = null;
  readonly concerns = new Map<AttentionReason, Concern>();
  /** The steps that some rule still wants, whether or not it got its way. */
  readonly wanted = new Set<Step>();

  constructor(
    cluster: Cluster,
    readonly policy: Policy,
    readonly circumstances: ReconcileInput,
  ) {
    super(cluster, circumstances);
  }

  /** Whether `time` has come. If not, a pass is due then. */
  reached(time: Time): boolean {
    if (time <= this.now) return true;
    if (this.dueAt === null || time < this.dueAt) this.dueAt = time;
    return false;
  }

  concern(reason: AttentionReason, advice: string, evidence?: JsonObject): void {
    this.concerns.set(reason, { advice, evidence });
  }

  /** Whether a request for `step` can go out on this turn. */
  may(step: Step, { despitePause = false } = {}): boolean {
    this.wanted.add(step);
    if (this.action) return false;
    if (step !== 'read') {
      if (!despitePause && this.isFrozen()) return false;
      if (this.work.intent && step !== 'fence') return false;
    }
    const trouble = this.work.troubles[step];
    return !trouble || this.reached(trouble.retryAt);
  }

  /** Sends the request if it may go out. */
  ask(step: Step, request: Request): void {
    if (this.may(step)) this.action = { step, ...request };
  }

  /** Sends a write that others must be able to see coming. Call `may` first. */
  commit(step: Step, judged: Shoot, request: Request): void {
    this.work.intent = { step, resourceVersion: judged.metadata.resourceVersion };
    this.action = { step, ...request };
  }

  read(): void {
    this.ask('read', { verb: 'read' });
  }

  private isFrozen(): boolean {
    const pause = this.circumstances.pauses.find(({ scope }) => scope === 'all');
    if (!pause) return false;
    this.reached(after(this.now, PAUSED_RECHECK_SECONDS));
    if (this.operation) this.concern('paused', pauseAdvice(pause));
    return true;
  }
}

export function pauseAdvice(pause: Pause): string {
  return `The next step waits for a pause (${pause.reason}). Lift it with DELETE /v1/admin/pauses/${pause.id}.`;
}
