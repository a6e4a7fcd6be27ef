import type { Condition } from '../model/attention.js';
import { isUnfinished, type Work } from '../model/cluster.js';
import type { NextStep } from '../model/deletion.js';
import { READ, type Step } from '../model/garden-request.js';
import type { ObservedShoot } from '../model/observation.js';
import { after, latest, type Time } from '../model/time.js';
import { brakeOn, pausedCondition } from '../pass/brakes.js';
import { repeatAt } from '../pass/repeats.js';
import type { Proposal, ReconcileContext } from '../pass/rule.js';

/** Lifting a pause makes waiting clusters due. This catches the ones that only wait to tidy up. */
const PAUSED_RECHECK_SECONDS = 30;

export interface Choice {
  taken: Proposal | undefined;
  conditions: Condition[];
  /** When a step that waits will be ready. */
  wakeTimes: Time[];
  /** The steps that are due and not braked, whether or not they can go out. */
  wanted: Set<Step>;
  nextStep: NextStep | null;
}

/** What keeps a proposal from being taken. It is ready if nothing does. */
type Wait = { until?: Time; condition?: Condition; isWanted?: boolean };

/** Applies times, brakes and backoff. Of the steps that are ready, one with no request goes first, and else the first. */
export function choose(proposals: Proposal[], context: ReconcileContext, observed: ObservedShoot): Choice {
  const { intent } = context.cluster.work;
  const choice: Choice = {
    taken: undefined,
    conditions: [],
    wakeTimes: [],
    wanted: new Set(intent && [intent.step]),
    nextStep: nextStepOf(proposals, context),
  };
  const ready: Proposal[] = [];
  for (const proposal of proposals) {
    let wait = waitOf(proposal, context);
    if (proposal.request && (wait?.isWanted ?? !wait)) choice.wanted.add(proposal.request.step);
    const readsFirst = !wait && proposal.needsFreshShoot && !(observed.kind === 'present' && observed.fresh);
    if (readsFirst) {
      choice.wanted.add('read');
      wait = waitOf({ request: READ }, context);
    }
    if (!wait) ready.push(readsFirst ? { request: READ } : proposal);
    if (wait?.until) choice.wakeTimes.push(wait.until);
    for (const condition of [proposal.condition, wait?.condition]) if (condition) choice.conditions.push(condition);
  }
  choice.taken = ready.find(({ record, request }) => record && !request) ?? ready.find(({ request }) => request);
  return choice;
}

function waitOf({ request, at, brake }: Proposal, context: ReconcileContext): Wait | null {
  const { cluster, pauses, now } = context;
  if (at && at > now) return { until: at, isWanted: request?.step === 'fence' };
  const condition = brake && brake !== 'none' ? brakeOn(brake, context) : null;
  if (condition) return { condition };
  if (!request) return null;
  if (request.verb !== 'read') {
    const pause = brake === 'none' ? undefined : pauses.find(({ scope }) => scope === 'all');
    const isAwaited = pause && isUnfinished(cluster.operation);
    if (pause)
      return {
        isWanted: true,
        until: after(now, PAUSED_RECHECK_SECONDS),
        condition: isAwaited ? pausedCondition(pause) : undefined,
      };
    if (cluster.work.intent && request.step !== 'fence') return { isWanted: true };
  }
  const until = backoffEnd(cluster.work, request.step, now);
  return until > now ? { isWanted: true, until } : null;
}

function backoffEnd({ failures, repeats }: Work, step: Step, now: Time): Time {
  const repeat = repeats[step];
  return latest(now, failures[step]?.retryAt, repeat && repeatAt(repeat));
}

/** The announced step that comes first. Cleaners run on the way to another step, so they show only if there is none. */
function nextStepOf(proposals: Proposal[], { cluster, now }: ReconcileContext): NextStep | null {
  const steps = proposals.flatMap(({ announce, at = null, request, waitsFor }) => {
    const backoff = request ? backoffEnd(cluster.work, request.step, now) : now;
    // No write goes out before the fence, so the fence's failure is what the write waits for.
    const failure = request && (cluster.work.failures[request.step] ?? cluster.work.failures.fence);
    const wait = failure ? { type: 'garden' as const, message: failure.message } : waitsFor;
    const time = backoff > now ? latest(backoff, at) : at;
    return announce ? [{ action: announce, at: time, ...(wait && { waitsFor: [wait] }) }] : [];
  });
  const rank = ({ action, at }: NextStep): string => `${action === 'unblock' ? 1 : 0} ${at ?? ''}`;
  // Of a retry and a force at the same time, the force is what a reader must know of.
  return steps.reduce<NextStep | null>(
    (first, step) => (!first || rank(step) < rank(first) || (step.at && rank(step) === rank(first)) ? step : first),
    null,
  );
}
