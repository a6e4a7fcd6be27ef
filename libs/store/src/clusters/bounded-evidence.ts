import { LIMITS } from '@app/contract';
import type { Json, JsonObject } from '@app/lifecycle';
import { shorten } from '@app/telemetry';

/** The history is kept for good and sent to every follower, so an entry that is too long loses the ends of its lists and texts. */
export function boundedEvidence(evidence: JsonObject): JsonObject {
  let kept = evidence;
  for (let most = 256; most >= 1 && Buffer.byteLength(JSON.stringify(kept)) > LIMITS.evidenceBytes; most /= 2) {
    kept = { ...(cut(evidence, most) as JsonObject), truncated: true };
  }
  return kept;
}

function cut(value: Json, most: number): Json {
  if (typeof value === 'string') return shorten(value, Math.max(400, most * 50));
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.slice(0, most).map((item) => cut(item, most));
  // An object's first keys are its fields. Only a map, such as labels, has many more.
  const entries = Object.entries(value).slice(0, Math.max(30, most));
  return Object.fromEntries(entries.map(([key, item]) => [shorten(key, 400), cut(item, most)]));
}
