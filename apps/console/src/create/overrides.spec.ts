import { labelsOf, overridesOf } from './overrides.js';

const plan = { region: 'local', provider: { workers: [{ name: 'pool' }] } };

it.each([
  ['nothing for an untouched or emptied field', { region: 'local', 'provider.workers': ' ' }, {}],
  ['text where the plan has text', { region: ' 007 ' }, { region: '007' }],
  ['a version as text', { 'kubernetes.version': '1.30' }, { kubernetes: { version: '1.30' } }],
  ['YAML elsewhere', { 'hibernation.enabled': 'true' }, { hibernation: { enabled: true } }],
  [
    'an indented list',
    { 'provider.workers': '  - name: a\r\n  - name: b' },
    { provider: { workers: [{ name: 'a' }, { name: 'b' }] } },
  ],
  ['a field over its object', { 'dns.domain': 'a', dns: '{domain: b, ttl: 1}' }, { dns: { domain: 'a', ttl: 1 } }],
])('sends %s', (_name, typed, spec) => {
  expect(overridesOf(plan, typed)).toEqual({ spec, errors: {} });
});

it('names the field that it cannot read', () => {
  expect(overridesOf(plan, { 'provider.workers': '[a' }).errors).toEqual({
    'provider.workers': expect.stringMatching(/not valid YAML.*line 1/),
  });
});

it.each([
  ['', {}],
  ['env=prod, team = a,', { env: 'prod', team: 'a' }],
  ['env', null],
])('reads the labels %j', (text, labels) => {
  expect(labelsOf(text)).toEqual(labels);
});
