import { withoutSecrets } from './without-secrets.js';

it.each([
  ['a secret at any depth', { a: [{ clientSecret: 'x' }] }, { a: [{ clientSecret: '[redacted]' }] }],
  ['a kubeconfig', { kubeconfig: 'users: []' }, { kubeconfig: '[redacted]' }],
  ['a token pasted into text', { reason: `use skt_${'a'.repeat(43)} now` }, { reason: 'use [redacted] now' }],
  ['the user in a URL', { url: 'https://me:pw@example.com/a' }, { url: 'https://[redacted]@example.com/a' }],
  ['a secret in a manifest that is kept as text', { a: '{"secret":"x"}' }, { a: '{"secret":"[redacted]"}' }],
  ['an OIDC token pasted into text', { reason: 'use eyJhbGciOiJSUzI1NiJ9.e30.c2ln' }, { reason: 'use [redacted]' }],
  ["a key in a URL's query", { a: 'https://example.com/?token=x' }, { a: 'https://example.com/?token=[redacted]' }],
])('hides %s', (_name, value, stored) => {
  expect(withoutSecrets(value)).toEqual(stored);
});

it.each([
  ['the name of a secret', { secretBindingName: 'aws', secretRef: { name: 'dns' } }],
  ["a plan's kubeconfig limits", { kubeconfig: { maxSeconds: 3600, access: ['viewer'] } }],
  ['an address after a URL', { note: 'see https://example.com/a or ask ops@example.com' }],
])('keeps %s', (_name, value) => {
  expect(withoutSecrets(value)).toEqual(value);
});
