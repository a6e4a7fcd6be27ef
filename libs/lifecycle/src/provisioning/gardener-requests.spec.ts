import { decides, exactly, judge, shootOf } from '../testing/scenes.js';
import { OPERATION, READY, running } from '../testing/situations.js';
import { gardenWarning } from '../spec/warnings.js';

const MAINTAIN = { metadata: { annotations: { [OPERATION]: 'maintain' } } };

decides(READY, [
  [
    'maintain goes on until Gardener has taken it up',
    [running('update', 'updating'), MAINTAIN],
    { state: 'updating', operation: { status: 'running' } },
  ],
  ['maintain from outside moves no state', MAINTAIN, { state: 'ready', reasons: [] }],
  [
    "Gardener's keys that an earlier release stored are forgotten, and not written",
    { cluster: { labels: { 'shoot.gardener.cloud/status': 'healthy' }, annotations: { [OPERATION]: 'reconcile' } } },
    { cluster: { labels: exactly({}), annotations: exactly({}) }, step: null, attention: null },
  ],
]);

it('a warning that Gardener repeats goes into the history once', () => {
  const observed = { kind: 'present', shoot: shootOf(READY), fresh: true };
  const attempt = {
    action: { step: 'edit', verb: 'patch', patch: {} },
    outcome: { kind: 'done', observed, warnings: ['Rotate it'] },
  };
  const first = judge(READY, { attempt });
  expect(first.reasons).toEqual(['garden_warning']);
  expect(judge(READY, { attempt, work: { warnings: first.work.warnings } }).reasons).toEqual([]);
});

it.each([
  ['unknown field "spec.provider.workers[0].maxium"', 'spec.provider.workers[0].maxium'],
  [
    'you are setting the spec.kubernetes.kubeControllerManager.podEvictionTimeout field.',
    'spec.kubernetes.kubeControllerManager.podEvictionTimeout',
  ],
  ['you should consider rotating the shoot credentials', ''],
])('the warning %j names the field %j', (message, path) => {
  expect(gardenWarning(message)).toEqual({ path, message });
});
