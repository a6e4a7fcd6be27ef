import { changesBetween, type JsonObject, withValue } from './json.js';
import { messageAt, specMessage } from './refusals.js';
import { changedFields, fieldsOf, requestOf } from './spec-fields.js';
import { fromLocalTime, labelsOf, toLocalTime } from './text.js';

const [a, b] = ['a', 'b'].map((name) => ({ name, minimum: 1, maximum: 2 }));
const base = { region: 'eu', provider: { type: 'aws', workers: [a, b] } };
const plan = { parameters: { nodes: { path: 'provider.workers[b].maximum' } } };
const workers = { type: 'array', items: { properties: { maximum: { type: 'integer' } } } };
const spec = { properties: { region: {}, dns: { properties: { domain: {} } }, provider: { properties: { workers } } } };
const schema = { properties: { parameters: { properties: { nodes: { type: 'integer' } } }, spec } };

function edited(typed: Record<string, unknown>) {
  const fields = fieldsOf({ base, draft: base }, plan, schema);
  const draft = Object.entries(typed).reduce<JsonObject>(
    (result, [label, value]) => withValue(result, fields.find((each) => each.label === label)!.at, value) as JsonObject,
    base,
  );
  return { draft, fields: fieldsOf({ base, draft }, plan, schema) };
}

it('gives each pool its fields, and a value that is a parameter only one', () => {
  const labels = edited({}).fields.map(({ label }) => label);
  expect(labels).toEqual(['nodes', 'region', 'dns.domain', 'provider.workers[a].maximum']);
});

it.each([
  ['nothing for an untouched or emptied field', { region: 'eu', nodes: '', 'dns.domain': '' }, {}],
  ['text as text', { region: '007' }, { spec: { region: '007' } }],
  ['a field that the plan has no value for', { 'dns.domain': 'x' }, { spec: { dns: { domain: 'x' } } }],
  ['a parameter by its name', { nodes: 5 }, { parameters: { nodes: 5 } }],
  [
    'a list whole',
    { 'provider.workers[a].maximum': 0, nodes: 5 },
    { spec: { provider: { workers: [{ ...a, maximum: 0 }, b] } }, parameters: { nodes: 5 } },
  ],
  ['null for what was removed', { region: undefined }, { spec: { region: null } }],
])('sends %s', (_name, typed, request) => {
  const { draft, fields } = edited(typed);
  expect(requestOf({ base, draft }, fields)).toEqual(request);
});

it('follows a parameter to its pool when the pools before it are removed', () => {
  const edit = { base, draft: { ...base, provider: { type: 'aws', workers: [{ ...b, maximum: 9 }] } } };
  expect(requestOf(edit, fieldsOf(edit, plan, schema))).toEqual({
    spec: { provider: { workers: [b] } },
    parameters: { nodes: 9 },
  });
});

it.each([
  ['spec.provider.workers[1].maximum', { nodes: 'This is bad.' }],
  ['parameters.nodes', { nodes: 'This is bad.' }],
  ['spec.provider.workers[a].maximum', { 'provider.workers[a].maximum': 'This is bad.' }],
  ['spec.provider.workers[1].minimum', { nodes: 'The minimum is bad.' }],
  ['spec.provider.workers[0].minimum', {}],
  ['spec.regions', {}],
])('shows a fault of %s at the right field', (path, expected) => {
  const { draft, fields: all } = edited({ nodes: 0, region: 'us' });
  const changed = changedFields(draft, all);
  const shown = all.map((field) => [field.label, specMessage([{ path, message: 'is bad' }], field, { all, changed })]);
  expect(Object.fromEntries(shown)).toEqual(expected);
});

it('does not take a fault of the namespace for one of the name', () => {
  expect(messageAt([{ path: 'namespace', message: 'is bad' }], 'name')).toBeUndefined();
});

it('finds the smallest parts that differ', () => {
  expect(changesBetween(base, { provider: { type: 'aws', workers: [a, { ...b, minimum: 0 }] } })).toEqual([
    { path: 'region', from: 'eu', to: undefined },
    { path: 'provider.workers[1].minimum', from: 1, to: 0 },
  ]);
});

it.each([
  ['', {}],
  ['env=prod, team = a,', { env: 'prod', team: 'a' }],
  ['env', null],
])('reads the labels %j', (text, labels) => {
  expect(labelsOf(text)).toEqual(labels);
});

it.each(['2030-07-01T12:34:00.000Z', undefined])('gets the time %s back from its field', (time) => {
  expect(fromLocalTime(toLocalTime(time))).toBe(time);
});
