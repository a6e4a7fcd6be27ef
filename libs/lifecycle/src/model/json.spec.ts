import { canonicalJson, mergePatch, mergePatchBetween, sameJson } from './json.js';

describe('sameJson', () => {
  it.each([
    [{ a: 1, b: [{ c: 2 }] }, { b: [{ c: 2 }], a: 1 }, true],
    [{ a: 1 }, { a: 1, b: 2 }, false],
    [{ a: 1, b: 2 }, { a: 1, b: 3 }, false],
    [[1, 2], [1, 3], false],
    [[1], [1, 2], false],
    [[], {}, false],
    [['a'], 'a', false],
    [{}, null, false],
  ])('of %j and %j is %s', (a, b, same) => {
    expect([sameJson(a, b), sameJson(b, a)]).toEqual([same, same]);
  });
});

describe('a merge patch', () => {
  it.each([
    [
      'sets and removes fields at any depth',
      { a: { b: 1, c: 2 }, d: 3 },
      { a: { b: null, e: 4 } },
      { a: { c: 2, e: 4 }, d: 3 },
    ],
    ['replaces a list whole', { a: [1, 2] }, { a: [1] }, { a: [1] }],
    ['puts an object in place of text', { a: 'text' }, { a: { b: 1 } }, { a: { b: 1 } }],
    ['puts text in place of an object', { a: { b: 1 } }, { a: 'text' }, { a: 'text' }],
    ['treats constructor as a key like any other', {}, { constructor: 'x' }, { constructor: 'x' }],
  ])('%s', (_name, from, patch, to) => {
    expect(mergePatch(from, patch)).toEqual(to);
    expect(mergePatchBetween(from, to)).toEqual(patch);
  });
});

it('writes the same JSON whatever the order of keys', () => {
  expect(canonicalJson({ b: [{ z: 1, y: 2 }], c: null, a: 1 })).toBe('{"a":1,"b":[{"y":2,"z":1}],"c":null}');
});
