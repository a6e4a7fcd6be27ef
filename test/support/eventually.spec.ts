import { eventually, untilPasses } from './eventually.js';

const once = { timeoutMs: 0, intervalMs: 1 };

it.each([[undefined], [null], [false], [0], [NaN], ['']])('eventually does not take %p for success', async (value) => {
  await expect(eventually(() => value, once)).rejects.toThrow('The check still gives');
});

it('eventually gives the first value that it finds', async () => {
  const values = [undefined, false, 'found', 'later'];
  expect(await eventually(() => values.shift(), { intervalMs: 1 })).toBe('found');
});

it('untilPasses ends with the last error', async () => {
  await expect(untilPasses(() => JSON.parse('{'), once)).rejects.toThrow('JSON');
});
