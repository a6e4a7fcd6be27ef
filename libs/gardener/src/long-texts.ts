import { hash } from 'node:crypto';
import type { JsonObject } from '@app/lifecycle';
import { objectAt, objectsAt, textAt } from './json-path.js';

const MAX_LENGTH = 4000;
/** Many errors share this many characters, but each keeps at least `MIN_LENGTH`. None is dropped: its codes count. */
const SHARED_LENGTH = 32_000;
const MIN_LENGTH = 1000;

/**
 * Shortens the free texts in a Shoot's status, in place. A provider can put hundreds of kilobytes there.
 * The operation's description quotes an error afterwards exactly if it did before: the force rule relies on that.
 */
export function cutLongTexts(status: JsonObject | undefined): void {
  const operation = objectAt(status, 'lastOperation');
  const errors = objectsAt(status, 'lastErrors');
  const length = Math.min(MAX_LENGTH, Math.max(MIN_LENGTH, Math.floor(SHARED_LENGTH / errors.length)));
  const whole = textAt(operation, 'description') ?? '';
  const quoted = errors.filter((error) => whole.includes(textAt(error, 'description') ?? ''));
  for (const error of errors) cutField(error, 'description', length);
  if (operation && whole) {
    const start = cut(whole, MAX_LENGTH);
    const lost = quoted.map((error) => textAt(error, 'description') ?? '').filter((text) => !start.includes(text));
    operation.description = [start, ...new Set(lost)].join('\n');
  }
  for (const condition of [...objectsAt(status, 'conditions'), ...objectsAt(status, 'constraints')]) {
    cutField(condition, 'message', MIN_LENGTH);
  }
  for (const field of ['description', 'failureReason'])
    cutField(objectAt(status, 'lastMaintenance'), field, MAX_LENGTH);
}

function cutField(object: JsonObject | undefined, field: string, length: number): void {
  const text = textAt(object, field);
  if (object && text) object[field] = cut(text, length);
}

/** Keeps both ends: the start names the task, and the end often holds the cause. The checksum keeps two texts apart. */
function cut(text: string, length: number): string {
  if (text.length <= length) return text;
  const gap = ` [… cut from ${text.length} characters, checksum ${hash('sha256', text).slice(0, 12)} …] `;
  const tail = Math.floor(length / 4);
  return (text.slice(0, length - tail - gap.length) + gap + text.slice(-tail)).toWellFormed();
}
