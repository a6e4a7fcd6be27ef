// The ninth invariant: a write that changes nothing is not repeated for ever in silence.
import type { Repeat } from '../model/cluster.js';
import type { GardenRequest, Step } from '../model/garden-request.js';
import { after, type Time } from '../model/time.js';
import type { Draft } from './draft.js';

/** A few conflicts in a row are ordinary, since Gardener keeps writing its status. */
const WRITES_WITHOUT_BACKOFF = 3;
/** With the backoff, this many writes take 15 seconds. */
const WRITES_UNTIL_STUCK = 7;
const MAX_BACKOFF_SECONDS = 180;
/** Longer than the rounds of a controller that undoes our writes. */
const MEMORY_SECONDS = 3600;
const MAX_SENT_LENGTH = 600;
/** These steps send a caller's request once. Sending one again means that a caller has asked again. */
const ONE_OFF: Step[] = ['create', 'edit', 'power', 'undo', 'delete', 'force', 'fence'];

export function noteRepeat({ work, now }: Draft, request: GardenRequest, conflict: string | null): void {
  if (request.verb === 'read' || request.verb === 'takeInventory') return;
  const last = work.repeats[request.step];
  const { count = 0, tookEffect = false } = last && !isForgotten(last, now) ? last : {};
  // Most writes are never repeated, and their bodies would only make the row larger.
  const body = count > 0 && request.verb === 'patch' ? ` ${JSON.stringify(request.patch)}` : '';
  const sent = `${request.verb}${body}`.slice(0, MAX_SENT_LENGTH);
  work.repeats = { ...work.repeats, [request.step]: { count: count + 1, at: now, sent, conflict, tookEffect } };
}

/** What to remember of a step that no rule wants any more, in case something undoes it. */
export function settledRepeat(step: Step, repeat: Repeat, now: Time): Repeat | null {
  if (repeat.conflict !== null || ONE_OFF.includes(step) || isForgotten(repeat, now)) return null;
  return repeat.tookEffect ? repeat : { ...repeat, count: 1, tookEffect: true };
}

/** A write that took effect is forgotten once it has stayed for long enough. */
export function forgottenAt({ at, tookEffect }: Repeat): Time | null {
  return tookEffect ? after(at, MEMORY_SECONDS) : null;
}

function isForgotten(repeat: Repeat, now: Time): boolean {
  const time = forgottenAt(repeat);
  return time !== null && time <= now;
}

export function repeatAt({ count, at }: Repeat): Time | null {
  if (count < WRITES_WITHOUT_BACKOFF) return null;
  return after(at, Math.min(2 ** (count - WRITES_WITHOUT_BACKOFF), MAX_BACKOFF_SECONDS));
}

export function isStuck(repeat: Repeat | undefined, now: Time): boolean {
  return repeat !== undefined && repeat.count >= WRITES_UNTIL_STUCK && !isForgotten(repeat, now);
}

/** What came back. */
export function answerOf({ conflict, tookEffect }: Repeat): string {
  return conflict ?? `The garden accepted it, but ${tookEffect ? 'something undid it' : 'did not store it'}.`;
}
