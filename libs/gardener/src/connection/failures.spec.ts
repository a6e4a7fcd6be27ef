import { refusalError } from './failures.js';

it.each([
  ['a missing right', 403, 'User "u" cannot delete resource "shoots" in API group "g"', /Check the rights/],
  ['a 403 without a cause', 403, '', /Check the rights/],
  ['an exceeded Quota', 403, 'quota limits exceeded. Unable to allocate further cpu', /Do what the answer asks/],
  ['dual approval', 403, 'you are not allowed to both confirm the deletion and send it', /Do what the answer asks/],
  ['a 500, which may last', 500, 'could not get seed elsewhere', /correct what the answer names/],
  ['a 503', 503, 'the server is starting', /Try again later/],
])('gives the advice that fits %s', (_name, status, message, advice) => {
  const call = { action: 'delete a Shoot', method: 'DELETE', target: '/' };
  const error = refusalError(call, 'Gardener', { status, headers: {}, body: { kind: 'Status', message } });
  expect(error.message).toMatch(advice);
});
