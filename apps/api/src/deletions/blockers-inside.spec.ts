import { blockersInside } from './blockers-inside.js';

const nothing = { terminating: [], terminatingCounts: {}, webhooks: [], apiServices: [], truncated: false, unread: [] };
const pod = { kind: 'Pod', namespace: 'shop', name: 'db', since: '2030-01-01T00:00:00Z', finalizers: [] };
const webhook = {
  kind: 'ValidatingWebhookConfiguration',
  configuration: 'guard',
  name: 'guard.example.org',
  service: 'guard/hook',
  failurePolicy: 'Fail',
  problem: 'no_ready_endpoints',
};

it.each([
  ['a healthy cluster', {}, []],
  ['a pod with no finalizer', { terminating: [pod], terminatingCounts: { Pod: 1 } }, [/shop\/db .* node may be dead/]],
  ['a pod with one', { terminating: [{ ...pod, finalizers: ['a/b'] }] }, [/held by a\/b/]],
  [
    'more than is listed',
    { terminating: [pod], terminatingCounts: { Pod: 31 }, truncated: true },
    [/shop\/db/, /30 more of kind Pod/, /than is listed/],
  ],
  ['a webhook that is down', { webhooks: [webhook] }, [/guard.example.org .* guard\/hook has no ready endpoints/]],
  [
    'an APIService that is down',
    { apiServices: [{ name: 'v1.metrics', reason: 'MissingEndpoints', message: 'none' }] },
    [/v1.metrics is not available \(MissingEndpoints\)/],
  ],
  [
    'what could not be read, once',
    { unread: ['Pod', 'Job'].map((what) => ({ what, cause: 'No answer.' })) },
    [/Pod, Job. No answer/],
  ],
])('puts %s into words', (_name, found, messages) => {
  const blockers = blockersInside({ ...nothing, ...found } as any);
  expect(blockers.map(({ message }) => message)).toEqual(messages.map((pattern) => expect.stringMatching(pattern)));
});
