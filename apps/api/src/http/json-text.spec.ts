import * as fc from 'fast-check';
import { jsonArray, withJsonField } from './json-text.js';

it('writes what JSON.stringify would', () => {
  const fields = fc.dictionary(fc.constantFrom('a', '}', '"'), fc.option(fc.jsonValue(), { nil: undefined }));
  const agrees = (object, key, items) => {
    const text = withJsonField(object, `_${key}`, jsonArray(items.map((item) => JSON.stringify(item))));
    expect(text).toBe(JSON.stringify({ ...object, [`_${key}`]: items }));
  };
  return fc.assert(fc.property(fields, fc.string(), fc.array(fc.jsonValue()), agrees), { seed: 1 });
});
