// A scene is everything that one decision depends on. Each row of a table changes a little of a well-known one.
import { adviceOf } from '../model/attention.js';
import type { Cluster } from '../model/cluster.js';
import { decide } from '../reconcile.js';
import type { Change, Moment } from '../pass/draft.js';
import { summarize } from '../model/observation.js';
import type { GardenRequest } from '../model/garden-request.js';
import type { Pause, Policy } from '../model/policy.js';
import { Refusal } from '../commands/refusal.js';
import type { Shoot } from '../model/shoot.js';
import { aPolicy } from './builders.js';

/**
 * `cluster`, `deletion`, `operation` and `work` make the row; `metadata`, `spec` and `status` make the Shoot, which
 * the row has on record unless `recorded` holds what was different then. `now` is in seconds, as for `at`.
 */
export type Scene = Record<string, any>;
export type Row = [name: string, changes: Scene | Scene[], expected: object];

export function at(seconds: number): string {
  return new Date(Date.UTC(2030, 0, 1) + seconds * 1000).toISOString();
}

/** Objects are merged, `undefined` removes a field, and any other value replaces it. */
function merge(base: any, changes: any): any {
  if (typeof changes !== 'object' || changes === null || Array.isArray(changes)) return changes;
  const merged = { ...base };
  for (const key in changes) {
    if (changes[key] === undefined) delete merged[key];
    else merged[key] = merge(merged[key], changes[key]);
  }
  return Object.freeze(merged);
}

export function scene(...layers: (Scene | Scene[])[]): Scene {
  return layers.flat().reduce(merge);
}

export function shootOf(...layers: (Scene | Scene[])[]): Shoot {
  const { metadata, spec, status } = scene(...layers);
  return { metadata, spec, status };
}

export interface Stage {
  cluster: Cluster;
  shoot: Shoot;
  policy: Policy;
  pauses: Pause[];
  now: string;
  moment: Moment;
}

export function stage(given: Scene): Stage {
  const { cluster, deletion = null, operation, work, recorded, policy, pauses } = given;
  const shoot = shootOf(given);
  const now = at(given.now);
  const summary = recorded === null ? null : summarize(recorded ? shootOf(given, recorded) : shoot);
  const row = Object.freeze({ ...cluster, deletion, operation, work, shoot: summary });
  return { cluster: row, shoot, policy: aPolicy(policy), pauses, now, moment: { now, newId: () => 'new-id' } };
}

/** A change, laid flat so that a row can name just what it is about. */
export function viewOf(
  { cluster, transitions, effects, replacedOperations }: Change,
  action: GardenRequest | null = null,
) {
  const { state, deletion, operation, work, dueAt, attention } = cluster;
  return {
    ...{ cluster, state, deletion, operation, work, dueAt, transitions, effects, replacedOperations, action },
    attention: attention?.reason ?? null,
    advice: attention && adviceOf(attention),
    advised: attention?.actions.map(({ action }) => action),
    step: action?.step ?? null,
    reasons: transitions.map(({ reason }) => reason),
  };
}

export function judge(...layers: (Scene | Scene[])[]) {
  const given = scene(...layers);
  const { cluster, shoot, policy, pauses, moment } = stage(given);
  const { fresh, finalizer, unblocking, attempt, observed = { kind: 'present', shoot, fresh } } = given;
  const circumstances = { ...moment, installation: 'here', finalizer, pauses, unblocking, attempt };
  const decision = decide(cluster, observed, policy, circumstances);
  return viewOf(decision, decision.action);
}

/** A table of what a pass decides. */
export function decides(base: Scene | Scene[], rows: Row[]): void {
  it.each(rows)('%s', (_name, changes, expected) => expect(judge(base, changes)).toMatchObject(expected));
}

/** A table of what a request does. Its arguments are the scene's `request`. */
export function answers(base: Scene | Scene[], send: (stage: Stage, request: any) => Change, rows: Row[]): void {
  it.each(rows)('%s', (_name, changes, expected) => {
    const given = scene(base, changes);
    let answer;
    try {
      answer = viewOf(send(stage(given), given.request ?? {}));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      answer = { refused: error.obstacle.code, message: error.message, check: error.obstacle.check };
    }
    expect(answer).toMatchObject(expected);
  });
}

/** Text that has these pieces, in this order. */
export function saying(...pieces: string[]): unknown {
  return expect.stringMatching(new RegExp(pieces.map((piece) => RegExp.escape(piece)).join('.*'), 's'));
}

/** For a part of a row's result in which further fields would be wrong. */
export function exactly(expected: unknown): unknown {
  return {
    $$typeof: Symbol.for('jest.asymmetricMatcher'),
    asymmetricMatch: (actual: unknown) => (expect(actual).toEqual(expected), true),
    toAsymmetricMatcher: () => JSON.stringify(expected),
  };
}
