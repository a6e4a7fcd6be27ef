import * as fc from 'fast-check';
import { stringify } from 'yaml';
import { DocumentError } from './document-error.js';
import { parseDocuments } from './parse-documents.js';

const utf16 = (text: string) => Buffer.from(text, 'utf16le');

describe.each([
  ['YAML', 'name: café\nnote: |\n  one\n  two\n'],
  ['JSON', '{\n\t"name": "café",\n\t"note": "one\\ntwo\\n"\n}\n'],
])('%s as people save it', (_format, clean) => {
  it.each([
    ['as it is', clean],
    ['with a byte order mark', Buffer.from(`\uFEFF${clean}`)],
    ['with CRLF', clean.replaceAll('\n', '\r\n')],
    ['with CR', clean.replaceAll('\n', '\r')],
    ['in UTF-16LE', utf16(`\uFEFF${clean}`)],
    ['in UTF-16BE', utf16(`\uFEFF${clean}`).swap16()],
    ['in UTF-16 with no mark', utf16(clean)],
    ['among comments and empty documents', `# about\n---\n---\n${clean}---\n# nothing\n...\n`],
  ])('reads the same %s', (_name, input) => {
    expect(parseDocuments(input)).toEqual([{ name: 'café', note: 'one\ntwo\n' }]);
  });
});

it.each([
  ['nothing', ' \n# only a comment\n', []],
  ['several documents', 'a: 1\n---\nb: 2', [{ a: 1 }, { b: 2 }]],
  ['times and "no" as text', 'at: 2030-01-01T00:00:00Z\nregion: no', [{ at: '2030-01-01T00:00:00Z', region: 'no' }]],
  ['keys as they were written', '1.30: a\ntrue: b', [{ '1.30': 'a', true: 'b' }]],
  ['no-break spaces inside text', 'a: 5\u00a0km\nb: "c:\u00a0d"', [{ a: '5\u00a0km', b: 'c:\u00a0d' }]],
  ['aliases', 'a: &x [1]\nb: *x', [{ a: [1], b: [1] }]],
  ['an alias as a key', 'a: &k b\n*k : c', [{ a: 'b', b: 'c' }]],
  ['the latest anchor of a name', 'a: &a [&b 1]\nb: &b 2\nc: *a\nd: *b', [{ a: [1], b: 2, c: [1], d: 2 }]],
  ['thousands of aliases', `a: &a 1\nb: [${'*a,'.repeat(5000)}]`, [{ a: 1, b: Array(5000).fill(1) }]],
  ['JSON with comments', '// about\n{"a": 1 // one\n, /* two */ "b": "//"}', [{ a: 1, b: '//' }]],
  ['a replacement character that was meant', Buffer.from('a: \uFFFD'), [{ a: '\uFFFD' }]],
  ['merge keys, the nearest winning', '{b: 0, <<: [{a: 1, b: 1}, {a: 2, c: 2}]}', [{ a: 1, b: 0, c: 2 }]],
  ['keys that objects inherit', '{"constructor": {"prototype": 1}}', [{ constructor: { prototype: 1 } }]],
  ['one key in two objects', '{"a": {"a": "\\":"}, "b": [{"a": 1}]}', [{ a: { a: '":' }, b: [{ a: 1 }] }]],
])('reads %s', (_name, text, documents) => {
  expect(parseDocuments(text)).toEqual(documents);
});

const levels = (next: (level: number) => string) => Array.from({ length: 40 }, (_, level) => next(level)).join('\n');

it.each([
  ['a duplicate key in YAML', 'a: 1\nb: 2\n"a": 3', /^line 3: the key "a" appears twice/],
  ['a duplicate key in JSON', '{"a": 1,\n"\\u0061": 2}', /^line 2: the key "a" appears twice/],
  ['a fault in a later document', 'a: 1\n---\nb:\n\t- c', /^line 4: it is not valid YAML/],
  ['a no-break space after a key', 'profile:\n  name:\u00a0local', /^line 2: it has a no-break/],
  ['a no-break space that breaks the syntax', 'a: 1\nb:\u00a02\nc: 3', /^line 2: it has a no-break/],
  ['no-break spaces as indentation', 'spec:\n\u00a0\u00a0region: a', /^line 2: it has a no-break/],
  ['a no-break space after a dash', 'zones:\n  -\u00a0a', /^line 2: it has a no-break/],
  ['a Markdown fence', '```yaml\na: 1\n```', /^line 1: .*Markdown/],
  ['JSON in a Markdown fence', '```json\n{\n"a": 1\n}\n```', /^line 1: .*Markdown/],
  ['an unknown tag', 'a: 1\nb: !secret c', /^line 2: .*tag/],
  ['bytes that are not UTF-8', Buffer.from('a: 1\nb: café', 'latin1'), /^line 2: .*save it as UTF-8/],
  ['an alias bomb', `l0: &l0 x\n${levels((n) => `l${n + 1}: &l${n + 1} [*l${n}, *l${n}]`)}`, /aliases expand/],
  [
    'a merge bomb',
    `l0: &l0 {a: 1}\n${levels((n) => `l${n + 1}: &l${n + 1} {<<: [*l${n}, *l${n}]}`)}`,
    /aliases expand/,
  ],
  ['a few aliases of a long text', `a: &a ${'x'.repeat(400_000)}\nb: [*a, *a, *a]`, /^line 2: its aliases expand/],
  ['a list as a key', 'a: 1\n[b]: 2', /^line 2: a key must be text/],
  ['a merge of a number', '<<: 1', /a merge key/],
  ['an alias of itself', 'a: &a [*a]', /^line 1: an alias/],
  ['deep JSON', '['.repeat(100_000) + ']'.repeat(100_000), /nested more than 64/],
  ['deep flow YAML', `a: ${'['.repeat(500_000)}`, /nested more than 64/],
  ['deep block YAML', '- '.repeat(500_000), /nested more than 64/],
  ['depth through aliases', `l0: &l0 x\n${levels((n) => `l${n + 1}: &l${n + 1} [[*l${n}]]`)}`, /nested more than 64/],
  ['a NUL', '{"a": [{"b": "\\u0000"}]}', /^a\[0\]\.b: must not contain a NUL/],
  ['a NUL in a key', '"a\\0": 1', /^\["a\\u0000"\]: must not contain a NUL/],
  ['half a surrogate pair', 'a: "\\ud83d"', /^a: .*surrogate/],
  ['a number that would be rounded', 'account: 12345678901234567890', /^account: .*quote it/],
  ['infinity', 'a: .inf', /^a: .*cannot be kept/],
  ['__proto__ in JSON', '{"a": {"__proto__": {"admin": true}}}', /^a\.__proto__: is not allowed/],
  ['__proto__ in a merge', '<<: {__proto__: {admin: true}}', /^__proto__: is not allowed/],
])('refuses %s', (_name, input, message) => {
  expect(() => parseDocuments(input)).toThrow(message);
  expect({}).not.toHaveProperty('admin');
});

it.each([
  ['a trailing comma', '{\n"a": 1,\n}', 3],
  ['a bare word', '{\n"secret": whsec_abcdef,\n"b": 1}', 2],
  ['a comment', '{\n// about\n}', 2],
  ['a cut-off text', '{\n"a": [1,', 2],
])('refuses %s where only JSON will do, by its line and without quoting it', (_name, text, line) => {
  expect(() => parseDocuments(text, { jsonOnly: true })).toThrow(new RegExp(`^line ${line}: (?!.*whsec)`));
});

it('reads back whatever was written as JSON or YAML', () => {
  const key = fc.string().filter((text) => text !== '__proto__' && text !== '<<');
  const leaf = fc.oneof(fc.string(), fc.integer(), fc.boolean(), fc.constant(null));
  const document = fc.dictionary(key, fc.oneof(leaf, fc.array(leaf), fc.dictionary(key, leaf)));
  const readsBack = (value) => {
    for (const text of [JSON.stringify(value), stringify(value)]) expect(parseDocuments(text)).toEqual([value]);
  };
  return fc.assert(fc.property(document, readsBack), { seed: 1 });
});

it('fails with nothing but a DocumentError, whatever it is given', () => {
  const pieces = [
    ...'{}[]:,"\'\\\n\t #?|>%\0a1',
    '- ',
    ': ',
    '&a ',
    '*a',
    '<<: ',
    '!!set ',
    '!!binary ',
    '---\n',
    '%YAML 1.1\n',
  ];
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 20, size: 'max' }).map((parts) => parts.join(''));
  const readsOrRefuses = (input) => {
    try {
      return Array.isArray(parseDocuments(input));
    } catch (error) {
      return error instanceof DocumentError;
    }
  };
  return fc.assert(fc.property(fc.oneof(text, fc.uint8Array()), readsOrRefuses), { seed: 1, numRuns: 2000 });
});
