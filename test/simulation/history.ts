// What can happen to one cluster, as plain data that fast-check can shrink and a person can read.
import * as fc from 'fast-check';
import type { Policy, Step } from '@app/lifecycle';
import { aPolicy } from '../../libs/lifecycle/src/testing/builders.js';
import { DEFECTS } from './garden.js';
import { AILMENTS } from './gardenlet.js';

const pick = <const T>(...values: T[]) => fc.constantFrom(...values);
const record = <T>(model: { [K in keyof T]: fc.Arbitrary<T[K]> }) => fc.record<T>(model, { noNullPrototype: true });
const event = <const N extends string, T = object>(name: N, model = {} as { [K in keyof T]: fc.Arbitrary<T[K]> }) =>
  record<any>({ do: fc.constant(name), ...model }) as fc.Arbitrary<{ do: N } & T>;
type ValueOf<A> = A extends fc.Arbitrary<infer T> ? T : never;

/** Each expression beside what it means, so that the witness needs no CEL. */
export const EXPRESSIONS: Record<string, (requested: number) => number | null> = {
  requested: (requested) => requested,
  'requested > 1000 ? null : requested': (requested) => (requested > 1000 ? null : requested),
};

const policy = record({
  retentionSeconds: pick(0, 0, 3600),
  graceSeconds: pick(600, 0, 1800),
  expression: pick('requested', 'requested', 'requested', ...Object.keys(EXPRESSIONS)),
  retries: pick(0, 1, 2),
  mode: pick('auto', 'auto', 'auto', 'auto', 'manual', 'never'),
  adopted: pick('auto', 'manual'),
  settleSeconds: pick(120, 0, 600),
  narrowed: pick(false, false, false, true),
  unblock: fc.boolean(),
  approvals: pick(1, 1, 2),
});

export function policyOf(choice: ValueOf<typeof policy>): Policy {
  const { retentionSeconds, graceSeconds, expression, retries, mode, adopted, settleSeconds, approvals } = choice;
  return aPolicy({
    retentionSeconds,
    warnSeconds: 60,
    grace: { defaultSeconds: graceSeconds, expression },
    retry: { limit: retries },
    force: { mode, adopted, settleSeconds, approvals, ...(choice.narrowed && { codes: ['ERR_INFRA_DEPENDENCIES'] }) },
    unblock: choice.unblock ? ['terminating-pods'] : [],
  });
}

const fault = record({
  kind: pick(
    ...(['crash before sending', 'crash after sending', 'worker freezes', 'worker freezes'] as const),
    ...(['write lost', 'write delayed', 'reply lost', 'gardenlet gets in first', 429, 403] as const),
  ),
  /** The requests that it can hit. It hits the first of them. */
  on: pick<'any' | Step[]>(
    'any',
    'any',
    ['force'],
    ['force', 'delete'],
    ['delete', 'retire'],
    ['retry', 'undo', 'fence'],
  ),
});
export type Fault = ValueOf<typeof fault>;

const ailment = pick('credentials', 'dependencies', 'cleanup', 'none', ...AILMENTS);
const strategy = pick('merge-patch', 'apply', 'off');
const seconds = pick(10, 60, 700, 2000, 4000);

const WEIGHTED_EVENTS = [
  // Workers and the gardenlet get on with it until the time is up, or until the fault has struck.
  [8, event('run', { seconds })],
  [12, event('run until', { seconds, fault })],
  // A pass that nothing called for, on a watch that is this many versions behind.
  [5, event('pass', { lag: pick(0, 1, 2, 3, 8) })],
  [3, event('pass with', { lag: pick(0, 0, 2), fault })],
  [4, event('late writes land')],
  [2, event('clock steps', { seconds: pick(1, 130, 700, 8000, -45) })],
  [4, event('gardenlet', { does: pick('step', 'step', 'advance', 'reconcileHourly') })],
  [4, event('ailment', { flow: pick('delete', 'delete', 'reconcile', 'force'), ailment })],
  [1, event('garden refuses', { what: pick('nothing', 'deletion', 'hibernation') })],
  [3, event('from now on the garden', { it: pick(...DEFECTS, 'is sound') })],
  [7, event('DELETE', { gracePeriodSeconds: pick(undefined, undefined, -1, 0, 300, 5000) })],
  [3, event('request', { to: pick('hibernate', 'wake', 'retry') })],
  [3, event('restore')],
  [2, event('PATCH', { purpose: pick('testing', 'production', 'nonsense') })],
  [1, event('PATCH settings', { protect: fc.boolean(), expiresIn: pick(null, 50, 3000) })],
  [
    7,
    event('escalate', {
      action: pick('force', 'retry', 'hold', 'resume', 'resume', 'purge', 'unblock', 'remove_finalizer'),
      by: pick('ada', 'bob'),
    }),
  ],
  [1, event('release')],
  [1, event('pause', { scope: pick('force', 'deletions', 'all') })],
  [2, event('lift pauses')],
  [1, event('others spend the budget', { budget: pick('forces', 'deletions') })],
  [1, event('policy changes', { policy })],
  [1, event('finalizer strategy', { strategy })],
  [
    5,
    event('outsider', {
      does: pick(
        ...(['delete', 'force', 'add finalizer', 'remove finalizer', 'remove our label'] as const),
        ...(['hibernate', 'wake', 'wake', 'take the name', 'apply an old manifest'] as const),
      ),
    }),
  ],
] as const;
export type Event = ValueOf<(typeof WEIGHTED_EVENTS)[number][1]>;

const events = fc.oneof(
  ...WEIGHTED_EVENTS.map(([weight, arbitrary]) => ({ weight, arbitrary: arbitrary as fc.Arbitrary<Event> })),
);

const just = (...choices: Event[]) => fc.constantFrom(...choices);
const DELETE: Event = { do: 'DELETE', gracePeriodSeconds: undefined };
const preventions = just(
  { do: 'restore' },
  { do: 'restore' },
  { do: 'release' },
  { do: 'escalate', action: 'hold', by: 'ada' },
  { do: 'escalate', action: 'retry', by: 'ada' },
  { do: 'escalate', action: 'force', by: 'ada' },
  { do: 'escalate', action: 'force', by: 'bob' },
  { do: 'pause', scope: 'deletions' },
  { do: 'ailment', flow: 'delete', ailment: 'none' },
);
const changes = just(
  DELETE,
  { do: 'request', to: 'hibernate' },
  { do: 'request', to: 'wake' },
  { do: 'PATCH', purpose: 'testing' },
  { do: 'PATCH', purpose: 'production' },
);

/** Chance alone seldom lines up a request, a write that is cut off, and a second request against the first. */
function race(first: fc.Arbitrary<Event>, on: fc.Arbitrary<Fault['on']>, second: fc.Arbitrary<Event>) {
  const kind = pick('worker freezes', 'worker freezes', 'write delayed', 'crash after sending', 'crash before sending');
  const cutOff = event('run until', { seconds: pick(4000), fault: record({ kind, on }) });
  const look = fc.oneof(event('pass', { lag: pick(0, 1, 2) }), event('pass with', { lag: pick(0, 1), fault }));
  return fc.tuple<Event[]>(first, cutOff, second, look, fc.oneof(second, events), look);
}

const approval = event('escalate', { action: pick('force'), by: pick('ada', 'bob') });

const episodes = fc.oneof(
  { weight: 20, arbitrary: fc.tuple(events) },
  {
    weight: 2,
    arbitrary: race(just(DELETE), pick<Step[]>(['force'], ['force'], ['delete'], ['retire'], ['retry']), preventions),
  },
  { weight: 1, arbitrary: fc.tuple(approval, event('run', { seconds }), approval) },
  { weight: 2, arbitrary: race(changes, pick<Step[]>(['create', 'edit', 'power', 'retire', 'undo']), changes) },
);

export const histories = record({
  start: pick('requested', 'requested', 'ready', 'ready', 'deletion requested', 'deletion requested', 'adopted'),
  hibernation: pick('none', 'schedule', 'asleep'),
  creation: pick('none', 'none', 'none', 'none', 'credentials', 'credentials', 'rate limit'),
  timeoutSeconds: pick(5, 5, 600),
  deletion: ailment,
  gardenletSkewSeconds: pick(0, 20),
  strategy,
  policy,
  episodes: fc.array(episodes, { maxLength: 16, size: 'max' }),
});
export type History = ValueOf<typeof histories>;
