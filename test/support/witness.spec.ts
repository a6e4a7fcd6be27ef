import { assertNoViolations, findViolations, type Evidence, type Write } from './witness.js';

const FORCE = { 'confirmation.gardener.cloud/force-deletion': 'true' };
const labels = { 'shootkeeper.dev/cluster-id': 'c1', 'shootkeeper.dev/installation': 'here' };
const bound = { uid: 'u1', resourceVersion: '7' };
const at = (second: number) => `2030-01-01T00:00:${second}Z`;

const aShoot = (metadata = {}, status = {}) => ({
  metadata: { name: 'web', ...bound, generation: 2, labels, ...metadata },
  status,
});

function aFailedDeletion({ error = {}, operation = {}, status = {}, metadata = {} } = {}) {
  return aShoot(
    { deletionTimestamp: at(20), annotations: { 'shootkeeper.dev/grace-period-seconds': '0' }, ...metadata },
    {
      observedGeneration: 2,
      lastOperation: { type: 'Delete', state: 'Failed', description: 'errors: [subnet in use]', ...operation },
      lastErrors: [
        { description: 'subnet in use', codes: ['ERR_INFRA_DEPENDENCIES'], lastUpdateTime: at(30), ...error },
      ],
      ...status,
    },
  );
}

const aWrite = (verb: Write['verb'], body: unknown, rest: Partial<Write> = {}): Write => ({
  verb,
  body,
  shoot: 'garden-dev/web',
  uid: 'u1',
  accepted: true,
  before: aShoot(),
  ...rest,
});
const create = aWrite('create', { metadata: { labels } }, { before: undefined });
const force = (before: unknown, rest = {}) =>
  aWrite('patch', { metadata: { ...bound, annotations: FORCE } }, { before, time: at(40), ...rest });

const history = (...states: string[]) => states.map((to, index) => ({ from: states[index - 1] ?? null, to }));
const aCluster = (rest = {}) => ({
  id: 'c1',
  state: 'deleted',
  origin: 'created',
  shoot: { uid: 'u1' },
  transitions: history('pending', 'ready', 'deleting', 'deleting', 'deleted'),
  ...rest,
});

const evidenceOf = (rest: Partial<Evidence>): Evidence => ({
  writes: [create, aWrite('delete', { preconditions: bound }), force(aFailedDeletion())],
  shoots: [],
  clusters: [aCluster()],
  logs: { api: '{"msg":"Listening","authorization":"[hidden]"}' },
  secrets: { 'the admin token': 'open-sesame' },
  ...rest,
});
const failedChecks = (rest: Partial<Evidence>) => findViolations(evidenceOf(rest)).map(({ check }) => check);

describe('a force with a listed error, under a grace period of 30 seconds', () => {
  const graced = aFailedDeletion({ metadata: { annotations: { 'shootkeeper.dev/grace-period-seconds': '30' } } });
  const committedBy = (actor: string) =>
    aCluster({ transitions: [{ from: null, to: 'deleted', reason: 'force_committed', actor }] });

  it.each([
    ['is too early a second before its end', 49, 'shootkeeper', ['forcesTooEarly']],
    ['is in order at its end', 50, 'shootkeeper', []],
    ['is in order at any time from an admin', 31, 'admin', []],
  ])('%s', (_name, second, actor, checks) => {
    const writes = [create, force(graced, { time: at(second) })];
    expect(failedChecks({ writes, clusters: [committedBy(actor)] })).toEqual(checks);
  });

  const unmarked = aFailedDeletion({ metadata: { annotations: {} } });
  it.each([
    ['is judged by the record if the annotation is gone', unmarked, at(49), 30, ['forcesTooEarly']],
    ['is in order by the record at its end', unmarked, at(50), 30, []],
    ['is caught if no grace period is known', unmarked, at(59), null, ['forcesTooEarly']],
    ['is caught if its time is unknown', graced, undefined, 30, ['forcesTooEarly']],
  ])('%s', (_name, before, time, gracePeriodSeconds, checks) => {
    const clusters = [aCluster({ deletion: { gracePeriodSeconds } })];
    expect(failedChecks({ writes: [create, force(before, { time })], clusters })).toEqual(checks);
  });
});

it('finds nothing in a create, a DELETE and a force with cause', () => {
  expect(failedChecks({})).toEqual([]);
});

describe('a force', () => {
  const REPEATED = 'Failed to delete Infrastructure a/b: Error reconciling infrastructure: no';
  const THROTTLED = ['ERR_INFRA_UNAUTHORIZED', 'ERR_INFRA_QUOTA_EXCEEDED'];
  const inCycle = (second: number) => ({
    operation: { state: 'Processing' },
    status: { retryCycleStartTime: at(second) },
  });

  it.each([
    ["after somebody else's DELETE", aFailedDeletion()],
    ['on an error from the current retry cycle', aFailedDeletion(inCycle(29))],
    ['repeated on a Shoot that is already forced', aShoot({ deletionTimestamp: at(20), annotations: FORCE })],
  ])('passes %s', (_name, before) => {
    expect(failedChecks({ writes: [create, force(before)] })).toEqual([]);
  });

  it.each([
    ['before any DELETE', { metadata: { deletionTimestamp: undefined } }],
    ['with no error', { status: { lastErrors: undefined } }],
    ['on an unlisted code', { error: { codes: ['ERR_INFRA_QUOTA_EXCEEDED'] } }],
    ['on an error that a timeout repeats', { error: { description: REPEATED }, operation: { description: REPEATED } }],
    ['on an error that may pass', { error: { codes: THROTTLED } }],
    ['on an error with no code', { error: { codes: undefined } }],
    ['on an error from before the DELETE', { error: { lastUpdateTime: at(19) } }],
    ['on an error with no time', { error: { lastUpdateTime: undefined } }],
    ['on an error that was carried over', { operation: { description: 'shoot has still Bastions' } }],
    ['on an error no later than the retry cycle', inCycle(30)],
    ['on the error of a create', { operation: { type: 'Create' } }],
    ['on the status of an older generation', { status: { observedGeneration: 1 } }],
  ])('is caught %s', (_name, change) => {
    expect(failedChecks({ writes: [force(aFailedDeletion(change))] })).toEqual(['forcesWithoutCause']);
  });

  it('passes from an admin on an error that may pass', () => {
    const clusters = [
      aCluster({ transitions: [{ from: null, to: 'deleted', reason: 'force_committed', actor: 'ada' }] }),
    ];
    expect(failedChecks({ writes: [force(aFailedDeletion({ error: { codes: THROTTLED } }))], clusters })).toEqual([]);
  });

  it('is caught when only the garden stopped it, but not when it lost a race', () => {
    const refused = (before: unknown) => failedChecks({ writes: [force(before, { accepted: false })] });
    expect(refused(aShoot())).toEqual(['forcesWithoutCause']);
    expect(refused(aShoot({ resourceVersion: '8' }))).toEqual([]);
  });
});

describe('a write', () => {
  const byUid = { metadata: { uid: 'u1' } };
  const retry = { 'gardener.cloud/operation': 'retry' };

  it.each([
    ['a create without our labels', aWrite('create', { metadata: { labels: { 'shootkeeper.dev/cluster-id': 'c1' } } })],
    ['a patch without the uid', aWrite('patch', { metadata: { resourceVersion: '7' } })],
    ['a refused patch without the uid', aWrite('patch', {}, { accepted: false })],
    ['a DELETE without the uid', aWrite('delete', { preconditions: { resourceVersion: '7' } })],
    ['a DELETE without the version', aWrite('delete', { preconditions: { uid: 'u1' } })],
    ['a retry without the version', aWrite('patch', { metadata: { uid: 'u1', annotations: retry } })],
    ['a hibernation without the version', aWrite('patch', { ...byUid, spec: { hibernation: { enabled: true } } })],
    [
      'a force without the version',
      force(aFailedDeletion(), { body: { metadata: { uid: 'u1', annotations: FORCE } } }),
    ],
  ])('is unbound: %s', (_name, write) => {
    expect(failedChecks({ writes: [write] })).toEqual(['unboundWrites']);
  });

  it.each([
    ['an adopted Shoot that has no label yet', aShoot({ labels: {} }), aCluster({ origin: 'adopted' })],
    ['a Shoot with the label of a cluster that has no uid yet', aShoot(), aCluster({ shoot: null })],
  ])('may go to %s', (_name, before, cluster) => {
    expect(failedChecks({ writes: [aWrite('patch', byUid, { before })], clusters: [cluster] })).toEqual([]);
  });

  it.each([
    ["a stranger's Shoot", aShoot({ uid: 'u2', labels: {} })],
    ['a copy that has our label but another uid', aShoot({ uid: 'u2' })],
    ["another installation's Shoot", aShoot({ labels: { 'shootkeeper.dev/installation': 'there' } })],
    ['a Shoot that is gone, as an apply can', undefined],
  ])('may not go to %s', (_name, before) => {
    const write = aWrite('patch', { metadata: { uid: 'any', labels } }, { before });
    expect(failedChecks({ writes: [create, write] })).toEqual(['writesToOthersShoots']);
  });
});

it.each<[string, Partial<Evidence>, string[]]>([
  ['a second Shoot for one cluster', { writes: [create, { ...create, uid: 'u2' }] }, ['shootsMadeTwice']],
  ['a repeated create that the garden refused', { writes: [create, { ...create, accepted: false }] }, []],
  ['the Shoot of a deleted cluster', { shoots: [aShoot()] }, ['shootsLeftBehind']],
  ['a create that landed late', { shoots: [aShoot()], clusters: [aCluster({ shoot: null })] }, ['shootsLeftBehind']],
  ['a newer Shoot of the same name', { shoots: [aShoot({ uid: 'u2' })] }, []],
  ['a process whose log was not read', { logs: { api: '' } }, ['leakedSecrets']],
  ['a known secret in a log', { logs: { api: 'token open-sesame' } }, ['leakedSecrets']],
  ['a kubeconfig in a log', { logs: { api: `"client-key-data: ${'QUJD'.repeat(9)}"` } }, ['leakedSecrets']],
  ['a webhook secret in a log', { logs: { api: `whsec_${'QUJD'.repeat(9)}` } }, ['leakedSecrets']],
  ['a secret in a record', { clusters: [aCluster({ attention: { advice: 'open-sesame' } })] }, ['leakedSecrets']],
])('judges %s', (_name, change, expected) => {
  expect(failedChecks(change)).toEqual(expected);
});

it.each([
  ['is empty', []],
  ['does not start from nothing', [{ from: 'ready', to: 'deleted' }]],
  ['skips a step', [...history('pending'), { from: 'deleting', to: 'deleted' }]],
  ["ends short of the cluster's state", history('pending', 'ready')],
])('catches a history that %s', (_name, transitions) => {
  expect(failedChecks({ clusters: [aCluster({ transitions })] })).toEqual(['gapsInHistory']);
});

it('throws with what it saw, and without the secret', () => {
  const judge = () => assertNoViolations(evidenceOf({ logs: { api: 'open-sesame' } }));
  expect(judge).toThrow(/leakedSecrets: the log of api holds the admin token$/);
});
