import { fieldOf, type JsonObject, sameJson } from '@app/lifecycle';
import type { CleanerSpec } from './manifest.js';
import { type DeleteOptions, metadataOf, type ObjectRef, type ObjectTarget, refOf, textOf } from './objects.js';
import type { Match } from './scripts.js';

const PARALLEL_REQUESTS = 8;
const KUBERNETES_POD_GRACE_SECONDS = 30;

export interface Effects {
  done: (ObjectRef & { outcome: 'deleted' | 'gone' | 'updated' | 'unchanged'; gracePeriodSeconds?: number })[];
  failed: (ObjectRef & { error: string })[];
  /** The objects that were deleted, but were still there when read again. */
  survivors: (ObjectRef & { finalizers: string[] })[];
}

export function noEffects(): Effects {
  return { done: [], failed: [], survivors: [] };
}

export interface ActOptions {
  /** The seconds left of the cluster's own deletion, if it has a deadline. */
  graceLeft?: () => number | null;
  /** Once it is aborted no further request is sent, and what was done until then is returned. */
  signal?: AbortSignal;
  /** Filled in as it goes, for a caller that records progress. */
  effects?: Effects;
}

/** Carries out a Cleaner's action. An object that is refused does not stop the others. */
export async function act(
  spec: CleanerSpec,
  matches: Match[],
  target: ObjectTarget,
  options: ActOptions = {},
): Promise<Effects> {
  const { effects = noEffects() } = options;
  if (spec.action === 'Scan') return effects;

  const forEach = async (items: Match[], verb: string, step: (match: Match) => Promise<void>): Promise<void> => {
    const queue = items.values();
    const drain = async (): Promise<void> => {
      for (const match of queue) {
        if (options.signal?.aborted) return;
        await step(match).catch((error: Error) => {
          effects.failed.push({ ...refOf(match.object), error: `Cannot ${verb}: ${error.message}`.slice(0, 1000) });
        });
      }
    };
    await Promise.all(Array.from({ length: PARALLEL_REQUESTS }, drain));
  };

  if (spec.action === 'Transform') {
    await forEach(matches, 'update it', async ({ object, transformed = object }) => {
      const changed = !sameJson(object, transformed);
      if (changed) await target.update(transformed);
      effects.done.push({ ...refOf(object), outcome: changed ? 'updated' : 'unchanged' });
    });
    return effects;
  }

  const deleted: Match[] = [];
  await forEach(matches, 'delete it', async (match) => {
    const sent = deleteOptionsFor(spec, match.object, options.graceLeft?.() ?? null);
    const outcome = await target.delete(match.object, sent);
    effects.done.push({ ...refOf(match.object), outcome, gracePeriodSeconds: sent.gracePeriodSeconds });
    if (outcome === 'deleted') deleted.push(match);
  });
  await forEach(deleted, 'read it again', async ({ object }) => {
    const now = await target.get(object);
    if (!now || metadataOf(now, 'uid') !== metadataOf(object, 'uid')) return;
    // A Namespace keeps some of its finalizers in its spec.
    const finalizers = [metadataOf(now, 'finalizers'), now.kind === 'Namespace' ? fieldOf(now.spec, 'finalizers') : []];
    effects.survivors.push({ ...refOf(object), finalizers: finalizers.flat().map(textOf).filter(Boolean) });
  });
  return effects;
}

/** The Cleaner's `deleteOptions`, with a pod's grace period cut to what is left of the cluster's. */
export function deleteOptionsFor(
  { deleteOptions }: CleanerSpec,
  object: JsonObject,
  graceLeft: number | null,
): DeleteOptions {
  let grace = normalGrace(deleteOptions?.gracePeriodSeconds);
  if (graceLeft !== null && object.apiVersion === 'v1' && object.kind === 'Pod') {
    const own = normalGrace(fieldOf(object.spec, 'terminationGracePeriodSeconds')) ?? KUBERNETES_POD_GRACE_SECONDS;
    const cap = Math.max(0, Math.floor(graceLeft));
    if ((grace ?? own) > cap) grace = cap;
  }
  return { gracePeriodSeconds: grace, propagationPolicy: deleteOptions?.propagationPolicy ?? undefined };
}

/** Kubernetes takes a negative grace period as 1. */
function normalGrace(seconds: unknown): number | undefined {
  if (typeof seconds !== 'number') return undefined;
  return seconds < 0 ? 1 : seconds;
}
