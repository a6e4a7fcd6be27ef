import { Keyring, UnknownKeyError } from './keyring.js';

const ring = (...encryptionKeys: string[]) => new Keyring({ encryptionKeys } as any);
const secrets = { url: 'https://hooks.example/hunter2', secret: 'whsec_hunter2', previousSecret: 'whsec_hunter2old' };
const plain = { name: 'chat', format: 'slack', ...secrets };
const under = (...keys: string[]) => ({ ...plain, ...ring(...keys).encrypt(plain) });

it('stores no secret as text, and never the same text twice', () => {
  expect(JSON.stringify(under('a'))).not.toContain('hunter2');
  expect(under('a').secret).not.toBe(under('a').secret);
});

it.each([
  ['plain text with no key', under(), ring(), 'none', false],
  ['plain text from before the key', under(), ring('a'), 'none', true],
  ['what the first key encrypted', under('a', 'b'), ring('a'), 'first_key', false],
  ['what an older key encrypted', under('a'), ring('b', 'a'), 'other_key', true],
])('reads %s', (_name, stored, keyring, state, isOutdated) => {
  expect(keyring.decrypt(stored)).toEqual(secrets);
  expect([keyring.stateOf(stored), keyring.isOutdated(stored)]).toEqual([state, isOutdated]);
});

it.each([
  ['with no key', under('a'), ring()],
  ['with another key', under('a'), ring('b')],
  ["another webhook's value", { ...under('a'), name: 'other' }, ring('a')],
  ['a damaged value', { ...under('a'), secret: under('a').secret.slice(0, -2) }, ring('a')],
])('does not read %s', (_name, stored, keyring) => {
  expect(() => keyring.decrypt(stored)).toThrow(UnknownKeyError);
  expect([keyring.stateOf(stored), keyring.isOutdated(stored)]).toEqual(['unknown_key', false]);
});
