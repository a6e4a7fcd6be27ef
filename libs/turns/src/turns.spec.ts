import { setImmediate as tick } from 'node:timers/promises';
import * as fc from 'fast-check';
import { Turns } from './turns.js';

it('lets a newcomer pass the crowd of another lane', async () => {
  const turns = new Turns({ total: 1, perLane: 1 });
  const order: string[] = [];
  await Promise.all([...'aaaab'].map((lane) => turns.run(lane, async () => void order.push(lane))));
  expect(order.join('')).toBe('abaaa');
});

it('counts a turn that is left twice once', async () => {
  const turns = new Turns({ total: 1, perLane: 9 });
  const leave = await turns.enter('a');
  let entered = 0;
  for (const lane of 'bc') void turns.enter(lane).then(() => (entered += 1));
  [leave, leave].forEach((call) => call());
  await tick();
  expect(entered).toBe(1);
});

it('runs everything, in order within a lane and never past a limit, also when work fails', () =>
  fc.assert(
    fc.asyncProperty(
      fc.record({ total: fc.integer({ min: 1, max: 5 }), perLane: fc.integer({ min: 1, max: 3 }) }),
      fc.array(fc.record({ lane: fc.constantFrom('a', 'b', 'c'), ticks: fc.nat(3), fails: fc.boolean() })),
      async (limits, jobs) => {
        const turns = new Turns(limits);
        const running = new Set<(typeof jobs)[number]>();
        const started: typeof jobs = [];
        let wasPastLimit = false;
        const work = async (job: (typeof jobs)[number]) => {
          started.push(job);
          const inLane = [...running.add(job)].filter(({ lane }) => lane === job.lane);
          wasPastLimit ||= running.size > limits.total || inLane.length > limits.perLane;
          for (let left = job.ticks; left > 0; left--) await tick();
          running.delete(job);
          if (job.fails) throw new Error('It failed');
        };
        await Promise.allSettled(jobs.map((job) => turns.run(job.lane, () => work(job))));
        expect(wasPastLimit).toBe(false);
        expect(Object.groupBy(started, ({ lane }) => lane)).toEqual(Object.groupBy(jobs, ({ lane }) => lane));
      },
    ),
    { seed: 1 },
  ));
