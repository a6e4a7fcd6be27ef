import { validate } from '@app/contract';
import { BUILT_IN_CLEANERS } from './built-in.js';
import { cleanerManifestSchema } from './manifest.js';
import { syntaxErrorsOf, warningsOf } from './review.js';
import { aManifest, aSpec } from './testing/builders.js';

const SELECTOR = 'spec.resourcePolicySet.resourceSelectors[0]';

it.each([
  [{}, { action: 'Destroy' }, 'spec.action', '"Destroy" is not an action'],
  [{}, { action: 'Transform' }, 'spec.transform', 'is required'],
  [{}, { schedule: '61 * * * *' }, 'spec.schedule', 'is not a cron schedule'],
  [{}, { deleteOptions: { propagationPolicy: 'Now' } }, 'spec.deleteOptions.propagationPolicy', 'Background'],
  [{}, { blastRadiusLimit: { maxPercentage: 0 } }, 'spec.blastRadiusLimit.maxPercentage', 'at least 1'],
  [{ metricSource: { url: 'x' } }, {}, `${SELECTOR}.metricSource`, 'metricSource is not supported'],
  [{ logSource: {} }, {}, `${SELECTOR}.logSource`, 'logSource is not supported'],
  [{ fieldSelector: 'a=b' }, {}, `${SELECTOR}.fieldSelector`, 'not a known field'],
  [{ version: 'apps/v1' }, {}, `${SELECTOR}.version`, 'without its group'],
  [{ namespaceSelector: 'env in dev' }, {}, `${SELECTOR}.namespaceSelector`, 'is not a label selector'],
  [{ namespaceSelector: ' ' }, {}, `${SELECTOR}.namespaceSelector`, 'is not a label selector'],
  [
    { labelFilters: [{ key: 'a', operation: 'Equal', value: 'b,c' }] },
    {},
    `${SELECTOR}.labelFilters[0].value`,
    'label',
  ],
  [{ labelFilters: [{ key: 'a', operation: 'Equal', value: 1.3 }] }, {}, `${SELECTOR}.labelFilters[0].value`, 'quote'],
])('refuses %j %j', (selector, spec, path, message) => {
  expect(validate(cleanerManifestSchema, aManifest(selector, spec))).toEqual({
    valid: false,
    errors: [{ path, message: expect.stringContaining(message) }],
  });
});

it('reads an empty key as one left out', () => {
  expect(aSpec({ group: null, excludeDeleted: null, labelFilters: null }, { action: null })).toMatchObject({
    action: 'Delete',
    resourcePolicySet: { resourceSelectors: [{ group: '', excludeDeleted: true }] },
  });
});

it('gives the line of each syntax error, and runs no script to find them', async () => {
  const spec = aSpec(
    { evaluate: 'function evaluate()\r\n  -- "a" .. 1\r\n  if obj then then\r\nend' },
    { aggregatedSelection: 'while true do end', transform: 'x = "open\n' },
  );
  expect(await syntaxErrorsOf(spec)).toEqual([
    { path: `${SELECTOR}.evaluate`, message: "Lua syntax error at line 3: unexpected symbol near 'then'" },
    { path: 'spec.transform', message: expect.stringContaining('line 1: unfinished string') },
  ]);
});

it.each([
  [{ evaluate: 'function evaluate() return obj.metadata.deletionTimestamp end' }, {}, 'excludeDeleted: false'],
  [{}, { aggregatedSelection: 'evaluate = r.deletionTimestamp' }, 'excludeDeleted: false'],
  [{ evaluate: 'function evalute() end' }, {}, 'defines no function evaluate'],
  [{}, { action: 'Scan', notifications: [{ name: 'a', type: 'Slack' }] }, 'spec.notifications is ignored'],
  [{}, { action: 'Scan', storeResourcePath: '/a' }, 'spec.storeResourcePath is ignored'],
  [{}, { action: 'Scan', rollback: {} }, 'spec.rollback is ignored'],
  [{ namespace: 'a' }, { deleteOptions: { gracePeriodSeconds: -1 } }, 'counts as 1'],
  [{}, {}, 'deletes every Pod'],
])('warns of %j %j', (selector, spec, warning) => {
  expect(warningsOf(aSpec(selector, spec))).toEqual([expect.stringContaining(warning)]);
});

it('finds nothing to warn of in the built-in Cleaners', () => {
  expect([...BUILT_IN_CLEANERS.values()].flatMap(({ spec }) => warningsOf(spec))).toEqual([]);
});
