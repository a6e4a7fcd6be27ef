import { Slots } from './slots.js';

const enterMany = (slots, tenant, count) => Promise.all(Array.from({ length: count }, () => slots.enter(tenant)));

it.concurrent("turns a tenant's jobs away before they fill the worker, and lets another tenant in", async () => {
  const slots = new Slots(20);
  const entered = (await enterMany(slots, 'slow', 20)).filter(Boolean);
  expect(entered).toHaveLength(18);
  expect(await slots.enter('other')).not.toBeNull();

  entered.forEach((leave) => leave());
  expect((await enterMany(slots, 'slow', 18)).filter(Boolean)).toHaveLength(18);
});

it.concurrent('gives a waiting job the next slot that comes free', async () => {
  const slots = new Slots(8);
  const entered = await enterMany(slots, 'busy', 7);
  const waiting = slots.enter('busy');
  entered.at(-1)();
  expect(await waiting).not.toBeNull();
});

it.concurrent.each([1, 7])('lets one tenant use all of a worker with only %i slots', async (concurrency) => {
  expect(await enterMany(new Slots(concurrency), 'only', concurrency)).not.toContain(null);
});
