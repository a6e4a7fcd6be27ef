import { afterFailure, afterOrder, afterStep, roomIn, type Schedule } from './schedule.js';

const aSchedule = (fields = {}): Schedule => ({
  status: 'running',
  maxParallel: 3,
  maxFailures: 2,
  failures: 0,
  ...fields,
});

it.each([
  ['has room up to maxParallel', 'running', 2, 1],
  ['has none at maxParallel', 'running', 3, 0],
  ...['paused', 'halted', 'cancelled', 'done'].map((status) => [`has none when ${status}`, status, 0, 0] as const),
])('a rollout %s', (_name, status, running, room) => expect(roomIn(aSchedule({ status }), running)).toBe(room));

it.each([
  ['lets it go on below maxFailures', {}, 'running'],
  ['halts it at maxFailures', { failures: 1 }, 'halted'],
  ['halts it at once with maxFailures 0', { maxFailures: 0 }, 'halted'],
  ['halts a paused one', { status: 'paused', failures: 1 }, 'halted'],
  ['leaves a cancelled one cancelled', { status: 'cancelled', failures: 1 }, 'cancelled'],
])('a failure %s', (_name, fields, status) => expect(afterFailure(aSchedule(fields)).status).toBe(status));

it.each([
  ['running', 'pause', { status: 'paused', failures: 1 }],
  ['halted', 'pause', { status: 'halted', failures: 1 }],
  ['paused', 'resume', { status: 'running', failures: 1 }],
  ['running', 'resume', { status: 'running', failures: 1 }],
  ['halted', 'resume', { status: 'running', failures: 0 }],
  ['halted', 'cancel', { status: 'cancelled', failures: 1 }],
  ['cancelled', 'cancel', { status: 'cancelled', failures: 1 }],
  ['cancelled', 'resume', null],
  ['done', 'cancel', null],
  ['done', 'pause', null],
] as const)('a %s rollout that is told to %s gives %j', (status, order, expected) => {
  expect(afterOrder(aSchedule({ status, failures: 1 }), order)).toEqual(expected);
});

it.each([
  ['running', false, false, 'done', false],
  ['running', true, false, 'running', true],
  ['paused', true, false, 'paused', false],
  ['paused', false, false, 'done', false],
  ['halted', false, false, 'halted', false],
  ['halted', true, true, 'halted', true],
  ['cancelled', false, true, 'cancelled', true],
])(
  'a %s rollout, with waiting %s and running %s, is %s and has work: %s',
  (before, waiting, running, status, hasWork) => {
    expect(afterStep(aSchedule({ status: before }), { waiting, running })).toEqual({ status, hasWork });
  },
);

it('keeps to its limits and reaches every cluster, in 500 seeded histories', () => {
  let halts = 0;
  for (let seed = 1; seed <= 500; seed++) {
    let state = seed * 7919;
    const below = (limit: number) => (state = (state * 48_271) % 2_147_483_647) % limit;
    let schedule = aSchedule({ maxParallel: 1 + below(6), maxFailures: 1 + below(4) });
    let [waiting, running, failedSinceResume] = [below(40), 0, 0];
    for (let step = 0; schedule.status !== 'done'; step++) {
      if (step === 10_000) throw new Error(`The history with the seed ${seed} does not end`);
      const event = below(10);
      if (event < 5 && running > 0) {
        running--;
        if (event === 0)
          [schedule, failedSinceResume] = [{ ...schedule, ...afterFailure(schedule) }, failedSinceResume + 1];
      } else if (event > 7) {
        if (event === 9 && schedule.status === 'halted') [failedSinceResume, halts] = [0, halts + 1];
        schedule = { ...schedule, ...afterOrder(schedule, event === 9 ? 'resume' : 'pause') };
      }
      const started = Math.min(waiting, roomIn(schedule, running));
      [waiting, running] = [waiting - started, running + started];
      schedule.status = afterStep(schedule, { waiting: waiting > 0, running: running > 0 }).status;
      const isSpent = failedSinceResume >= schedule.maxFailures;
      if (running > schedule.maxParallel || isSpent !== (schedule.status === 'halted') || (isSpent && started > 0)) {
        throw new Error(`The history with the seed ${seed} breaks a limit at step ${step}`);
      }
    }
    expect([seed, waiting, running]).toEqual([seed, 0, 0]);
  }
  expect(halts).toBeGreaterThan(100);
});
