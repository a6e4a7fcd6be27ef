import { removeMarks } from './deletion/closed.js';
import { DELETION_LADDER } from './deletion/ladder.js';
import { withRoom } from './deletion/make-room.js';
import { choose } from './exit/choose.js';
import { setStatus } from './exit/status.js';
import type { Cluster } from './model/cluster.js';
import { type GardenRequest, READ } from './model/garden-request.js';
import type { ObservedShoot } from './model/observation.js';
import type { Policy } from './model/policy.js';
import { observe } from './observe.js';
import { type Change, Draft } from './pass/draft.js';
import { fence } from './pass/fence.js';
import { type Proposal, type ReconcileContext, type ReconcileInput, type Rule, withShoot } from './pass/rule.js';
import { create } from './provisioning/creation.js';
import { keepFinalizer, keepLabels } from './provisioning/ownership.js';
import { RUNNING_RULES } from './provisioning/rules.js';
import { undoDeletion } from './provisioning/undo.js';
import { WARNINGS } from './warnings/ahead.js';

export interface Decision extends Change {
  /** What to ask of the garden once the change is stored. Then decide again, with the outcome. */
  action: GardenRequest | null;
}

// Each list is in order of precedence.
const MARKS = [fence, keepLabels, keepFinalizer].map(withShoot);
const RUNNING: Rule[] = [...MARKS, ...DELETION_LADDER, create, ...RUNNING_RULES.map(withShoot), ...WARNINGS];
const DELETING: Rule[] = [...MARKS, neverCreated, ...DELETION_LADDER, ...WARNINGS];
const RELEASED: Rule[] = [fence, undoDeletion, removeMarks].map(withShoot);
const LOOKING: Rule[] = [() => [{ request: READ }]];

/** More than any chain of steps that need no request. Beyond it, some rule's record does not end its own cause. */
const MAX_ROUNDS = 50;

function rulesFor({ state, deletion }: Cluster, observed: ObservedShoot): Rule[] {
  if (observed.kind === 'unknown') return LOOKING;
  if (state === 'deleted') return [];
  if (state === 'released') return RELEASED;
  return deletion ? DELETING : RUNNING;
}

function neverCreated({ shoot }: ReconcileContext): Proposal[] {
  const entry = { reason: 'never_created', message: 'The cluster has no Shoot to delete.' };
  return shoot ? [] : [{ record: (draft) => draft.close('deleted', entry) }];
}

/**
 * What should happen to a cluster now. It depends on the current state alone, so deciding twice is harmless, and it
 * has no I/O and no clock. Store the change before carrying out the action: the change holds the intent behind it.
 */
export function decide(cluster: Cluster, seen: ObservedShoot, policy: Policy, input: ReconcileInput): Decision {
  const draft = new Draft(cluster, input);
  const observed = observe(draft, seen, policy, input);
  const shoot = observed.kind === 'present' ? observed.shoot : null;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const unblocking = { ...input.unblocking, running: input.unblocking.running || draft.hasEffect('runCleaners') };
    const context = { ...input, unblocking, policy, shoot, cluster: draft.cluster };
    const proposals = rulesFor(draft.cluster, observed).flatMap((rule) => rule(context));
    const choice = choose(proposals, context, observed);
    const { request = null, record, fenced } = choice.taken ?? {};
    record?.(draft);
    if (record && !request) continue;

    // The one exit.
    if (request && fenced && shoot)
      draft.work.intent = { step: request.step, resourceVersion: shoot.metadata.resourceVersion };
    const dueAt = setStatus(draft, context, choice, observed);
    const action = request && shoot && draft.cluster.deletion ? withRoom(request, shoot) : request;
    return { ...draft.change(request ? input.now : dueAt), action };
  }
  throw new Error(`The rules for cluster ${cluster.id} did not come to a decision in ${MAX_ROUNDS} rounds.`);
}
