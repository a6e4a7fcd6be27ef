import { gardenWarning, ignoredKeyWarning, overruledWarnings, withWarnings } from './warnings.js';

it.each([
  ['unknown field "spec.a"', 'spec.a'],
  ['duplicate field "metadata.name"', 'metadata.name'],
  ['an unknown field "a"', ''],
  ['unknown field "a" is here', ''],
  ['you set spec.provider.workers[12].name, which is old', 'spec.provider.workers[12].name'],
])('finds the field in the warning %s', (message, path) => {
  expect(gardenWarning(message)).toEqual({ path, message });
});

it("names a key that is Gardener's own", () => {
  expect(ignoredKeyWarning(['labels', 'a.b'])).toEqual({
    path: 'labels["a.b"]',
    message: "is Gardener's own, so it was left out",
  });
});

it.each([
  ['1h', '1h0m0s', null],
  ...[false, 0, '', [], {}].map((empty) => [empty, undefined, null]),
  ['eu', undefined, 'left it out'],
  [false, true, 'stored true instead'],
  [1, 2, 'stored 2 instead'],
  ['eu', 'us1', 'stored "us1" instead'],
  ['eu', '1 a', 'stored "1 a" instead'],
  ['eu', 'x'.repeat(200), `stored "${'x'.repeat(119)} instead`],
])('judges %j, for which the garden stored something else', (wanted, actual, stored) => {
  expect(overruledWarnings([{ path: ['spec', 'region'], wanted, actual }])).toEqual(
    stored ? [{ path: 'spec.region', message: `was sent, but the garden ${stored}` }] : [],
  );
});

it('leaves an unknown field to its own warning, but not a label', () => {
  const differences = ['spec', 'labels'].map((part) => ({ path: [part, 'unknown'], wanted: 'a', actual: undefined }));
  expect(overruledWarnings(differences)).toHaveLength(1);
});

it('keeps the first warning for each field or text, and twenty in all', () => {
  const many = Array.from({ length: 30 }, (_, index) => ({ path: '', message: `${index}` }));
  const first = { path: 'a', message: 'first' };
  expect(withWarnings([first], [{ path: 'a', message: 'second' }, ...many])).toEqual([first, ...many.slice(0, 19)]);
});
