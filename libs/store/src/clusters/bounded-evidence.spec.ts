import { LIMITS } from '@app/contract';
import { boundedEvidence } from './bounded-evidence.js';

const many = <T>(count: number, make: (index: number) => T) => Array.from({ length: count }, (_, index) => make(index));

it('leaves evidence of the usual size as it is', () => {
  const evidence = { paths: many(500, (index) => `labels.k${index}`), text: 'x'.repeat(8000) };
  expect(boundedEvidence(evidence)).toBe(evidence);
});

it.each([
  ['a long list', { paths: many(1000, () => 'p'.repeat(270)) }],
  ['a long text', { text: '漢'.repeat(500_000) }],
  ['a wide map', { drift: [{ wanted: Object.fromEntries(many(1000, (key) => [`k${key}`, 'x'.repeat(300)])) }] }],
  ['lists of long texts', { lastErrors: many(50, () => ({ codes: ['A', 'B'], description: 'x'.repeat(4000) })) }],
])('shortens %s, says so, and keeps the other fields', (_name, large) => {
  const bounded = boundedEvidence({ ...large, codes: ['ERR_INFRA_DEPENDENCIES', 'ERR_CONFIGURATION_PROBLEM'] });
  expect(Buffer.byteLength(JSON.stringify(bounded))).toBeLessThanOrEqual(LIMITS.evidenceBytes);
  expect(bounded).toMatchObject({ truncated: true, codes: ['ERR_INFRA_DEPENDENCIES', 'ERR_CONFIGURATION_PROBLEM'] });
});
