import { FORCE_CODES, isGardenerKey } from '@app/lifecycle';
import {
  BulkEscalation,
  ClusterPatch,
  ClusterQuery,
  CreateClusterRequest,
  DeleteClusterQuery,
  Escalation,
  KubeconfigRequest,
  parseDocuments,
  PlanInput,
  Policy,
  PolicyInput,
  summarize,
  TokenInput,
  validate,
} from './index.js';

function accepted(schema, value) {
  const result = validate(schema, value);
  if (!result.valid) throw new Error(summarize(result.errors));
  return result.value as any;
}

function refusal(schema, value) {
  const result = validate(schema, value);
  return result.valid ? 'accepted' : summarize(result.errors);
}

const manifest = { apiVersion: 'core.gardener.cloud/v1beta1', kind: 'Shoot', metadata: { name: 'web' }, spec: {} };

const keys = (count) => Object.fromEntries(Array.from({ length: count }, (_, index) => [`k${index}`, '']));

describe('a new cluster', () => {
  it.each([
    [{ name: undefined }, /^name: is required$/],
    [{ name: 'Web' }, /^name: must consist of lower-case/],
    [{ name: 'a--b' }, /^name: must not contain "--"$/],
    [{ name: 12 }, /^name: .*quote it$/],
    [{ plan: undefined }, /^plan: is required/],
    [{ plna: 'x' }, /^plna: is not a known field \(known: name, /],
    [{ labels: { 'a b': 'c' } }, /^labels\["a b"\]: the key/],
    [{ labels: { 'Example.com/a': 'c' } }, /lower-case DNS name/],
    [{ labels: { a: 'x'.repeat(64) } }, /^labels\.a: must be empty, or at most 63/],
    [{ labels: { a: true } }, /^labels\.a: .*quote it$/],
    [{ labels: { 'shootkeeper.dev/cluster-id': 'a' } }, /reserved for shootkeeper/],
    [{ annotations: { 'confirmation.gardener.cloud/force-deletion': 'true' } }, /Gardener's confirmations/],
    [{ annotations: { a: 'é'.repeat(128 * 1024) } }, /^annotations: must be at most 248 KiB/],
    [{ labels: keys(1000), spec: { cidrs: Array(5000).fill('10.0.0.0/8') } }, /^accepted$/],
    [{ labels: keys(1001) }, /^labels: must have at most 1000 entries$/],
    [{ annotations: keys(1001) }, /^annotations: must have at most 1000 entries$/],
    [{ spec: { provider: { workers: Array(1001).fill({}) } } }, /^spec\.provider\.workers: must have at most 1000/],
    [{ spec: { cidrs: Array(100_000).fill(1) } }, /^accepted$/],
    [{ spec: { ['k'.repeat(5000)]: keys(1000) } }, /^spec: must have shorter keys/],
    [{ unknown: Array(10_001).fill(1) }, /^unknown: must have at most 10000 entries$/],
    [{ unknown: Array(6).fill(Array(10_000).fill(1)) }, /must have at most 50000 fields in all$/],
    [{ spec: { nested: [Array(1001).fill([])] } }, /^spec\.nested\[0\]: must have at most 1000 entries$/],
    [{ spec: { pools: Array(20).fill(keys(1000)) } }, /^spec: must have at most 20000 fields in all$/],
    [{ expiresAt: '2030-01-01T00:00:00' }, /^expiresAt: .*time zone/],
    [{ expiresAt: '2030-02-30T00:00:00Z' }, /^expiresAt: /],
    [{ externalId: 'a\nb' }, /^externalId: .*control characters/],
  ])('is refused, case %#', (fields, message) => {
    expect(refusal(CreateClusterRequest, { name: 'web', plan: 'small', ...fields })).toMatch(message);
  });

  it('keeps spec fields that it does not know', () => {
    const body = { name: 'web', spec: { future: { list: [null, 1.5] } }, expiresAt: '2030-01-01T00:00:00+02:00' };
    expect(accepted(CreateClusterRequest, body)).toEqual(body);
  });

  it('may be an exported Shoot', () => {
    const exported = {
      ...manifest,
      metadata: { name: 'web', uid: 'u', labels: { a: 'b' }, annotations: null },
      status: {},
    };
    expect(accepted(CreateClusterRequest, exported)).toEqual({ name: 'web', labels: { a: 'b' }, spec: {} });
  });

  it.each([
    [{ kind: 'Seed' }, /^kind: must be Shoot$/],
    [{ apiVersion: undefined }, /^apiVersion: is required/],
    [{ metadata: {} }, /^metadata\.name: is required$/],
    [{ metadata: { name: 'a_b' } }, /^metadata\.name: must consist/],
    [{ plan: 'small' }, /^plan: is not a known field/],
  ])('is refused as a manifest with %j', (fields, message) => {
    expect(refusal(CreateClusterRequest, { ...manifest, ...fields })).toMatch(message);
  });
});

it.each([
  ['kubernetes: {version: 1.30}', 'kubernetes.version'],
  ['provider: {workers: [{}, {kubernetes: {version: 1.30}}]}', 'provider.workers[1].kubernetes.version'],
  ['provider: {workers: [{machine: {image: {version: 1.30}}}]}', 'provider.workers[0].machine.image.version'],
])('says to quote the version in %s', (yaml, path) => {
  const [spec] = parseDocuments(yaml);
  const bodies = [
    [PlanInput, { spec }],
    [ClusterPatch, { spec }],
    [CreateClusterRequest, { ...manifest, spec }],
  ];
  for (const [schema, body] of bodies) {
    expect(refusal(schema, body)).toContain(`spec.${path}: `);
    expect(refusal(schema, body)).toMatch(/quote it, as in "1.30"$/);
  }
});

it.each([
  ['0', 0],
  ['-5', -5],
  ['2592000', 2_592_000],
])('takes the grace period %s', (text, gracePeriodSeconds) => {
  expect(accepted(DeleteClusterQuery, { gracePeriodSeconds: text })).toEqual({ gracePeriodSeconds });
});

it.each([...['', '1.5', '1e3', '0x10', '10s'].map((text) => [text, /whole number/]), ['2592001', /30 days/]] as [
  string,
  RegExp,
][])('refuses the grace period %j', (gracePeriodSeconds, message) => {
  expect(refusal(DeleteClusterQuery, { gracePeriodSeconds })).toMatch(message);
});

it('reads repeated and comma-separated filters', () => {
  expect(accepted(ClusterQuery, { state: ['ready,failed', 'deleted'], label: 'example.com/team=a,tier=' })).toEqual({
    limit: 100,
    sort: 'createdAt',
    state: ['ready', 'failed', 'deleted'],
    label: [
      { key: 'example.com/team', value: 'a' },
      { key: 'tier', value: '' },
    ],
  });
});

it('fills in a policy, and takes its own answer back', () => {
  const policy = { name: 'a', ...accepted(PolicyInput, { force: { mode: 'manual' } }) };
  expect(policy).toEqual({
    name: 'a',
    retentionSeconds: 0,
    maxDeletionsPerHour: 100,
    holdNameWhileLeaking: false,
    warnSeconds: 86_400,
    overdueSeconds: 7200,
    grace: { defaultSeconds: 7200, expression: 'requested' },
    retry: { limit: 2, afterSeconds: 300 },
    force: { mode: 'manual', adopted: 'manual', settleSeconds: 600, maxPerHour: 10, codes: FORCE_CODES, approvals: 1 },
    holdNameWhileLeaking: false,
    warnSeconds: 86_400,
    unblock: ['terminating-pods'],
    housekeeping: [],
  });
  expect(accepted(PolicyInput, accepted(Policy, policy))).toEqual(policy);
});

it('needs no body for a kubeconfig', () => {
  expect(accepted(KubeconfigRequest, undefined)).toEqual({ access: 'admin', expirationSeconds: 3600 });
});

it.each([
  [
    'a code that Gardener would not force',
    PolicyInput,
    { force: { codes: ['ERR_X'] } },
    /^force\.codes\[0\]: must be one of/,
  ],
  ['a nested unknown field', PolicyInput, { retry: { limt: 1 } }, /^retry\.limt: is not a known field/],
  ['an unquoted null expression', PolicyInput, { grace: { expression: null } }, /^grace\.expression: .*quote it/],
  ['quoted seconds', PolicyInput, { retentionSeconds: '60' }, /^retentionSeconds: .*without quotes$/],
  ['negative seconds', PolicyInput, { retentionSeconds: -1 }, /^retentionSeconds: must be at least 0$/],
  ['an empty expression', PolicyInput, { grace: { expression: '' } }, /^grace\.expression: must not be empty/],
  ['a flood of faults', PolicyInput, { unblock: Array(400_000).fill(1) }, /^unblock/],
  ['a path that repeats "spec"', PlanInput, { spec: {}, overridable: ['spec.region'] }, /leave out "spec\."/],
  ['removing our label', ClusterPatch, { labels: { 'shootkeeper.dev/cluster-id': null } }, /reserved/],
  ['a blank reason', Escalation, { action: 'force', reason: ' ' }, /^reason: must not be empty$/],
  ['no finalizer to remove', Escalation, { action: 'remove_finalizer', reason: 'r' }, /^finalizer: is required/],
  ['a batch of nothing', BulkEscalation, { action: 'force', reason: 'r' }, /either clusterIds or selector/],
  ['an uncounted selector', BulkEscalation, { action: 'force', reason: 'r', selector: {} }, /^expectedCount: /],
  ['an admin of one tenant', TokenInput, { name: 'a', role: 'admin', tenant: 't' }, /^tenant: cannot limit/],
  ['a token named as the system', TokenInput, { name: 'shootkeeper ', role: 'admin' }, /^name: must not be/],
])('refuses %s', (_name, schema, value, message) => {
  expect(refusal(schema, value)).toMatch(message);
});

it.each([
  ['gardener.cloud/operation', true],
  ['shoot.gardener.cloud/skip-cleanup', true],
  ['notgardener.cloud/a', false],
  ['example.com/gardener.cloud', false],
])("tells whether %s is Gardener's", (key, expected) => {
  expect(isGardenerKey(key)).toBe(expected);
});
