import { decides, exactly, judge, saying, shootOf } from '../testing/scenes.js';
import { OPERATION, READY, running, tried } from '../testing/situations.js';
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

describe("the garden's reply to an update", () => {
  const update = (was, spec, ...paths) => ({
    cluster: { spec },
    work: {
      edit: {
        paths: paths.map((path) => ['spec', ...path.split('.')]),
        before: { spec: was, labels: {}, annotations: {} },
        maybeWritten: [],
      },
    },
  });
  const ttl = (eventTTL) => ({ kubernetes: { kubeAPIServer: { eventTTL } } });
  const routes = (routes) => ({ provider: { controlPlaneConfig: { routes } } });
  const PURPOSE = update({ purpose: 'testing' }, { purpose: 'production' }, 'purpose');
  const WRITTEN = { spec: { purpose: 'production' } };
  const ROUTES = [{ cluster: { spec: routes(true) } }, { spec: routes(false) }];
  const DRIFT = { work: { drift: [{ path: ['spec', 'provider', 'controlPlaneConfig', 'routes'] }] } };
  const upgraded = (version) => ({ kubernetes: { version }, addons: { nginxIngress: { enabled: true } } });

  decides(
    [READY, running('update', 'updating')],
    [
      [
        'warns of a value that a webhook has put back',
        [PURPOSE, tried('edit')],
        { work: { warnings: [{ path: 'spec.purpose', message: saying('stored "testing" instead') }] } },
      ],
      [
        'does not warn of a duration in another spelling',
        [update({}, ttl('2h'), 'kubernetes.kubeAPIServer.eventTTL'), { spec: ttl('2h0m0s') }, tried('edit')],
        { reasons: ['shoot_ready'] },
      ],
      [
        'may change another field, which is no drift',
        [PURPOSE, WRITTEN, ...ROUTES, tried('edit')],
        { attention: null },
      ],
      ['is held against the drift from before the write', [PURPOSE, ...ROUTES], { step: 'edit', ...DRIFT }],
      ['does not excuse that drift', [PURPOSE, WRITTEN, ...ROUTES, DRIFT, tried('edit')], { attention: 'drift' }],
      ['excuses nothing if it was lost', [PURPOSE, WRITTEN, ...ROUTES], { attention: 'drift' }],
      [
        'is not needed to accept a forced upgrade, whose removals stay no drift',
        [update(upgraded('1.34'), upgraded('1.35')), { spec: { kubernetes: { version: '1.35.1' } } }],
        { step: null, attention: null },
      ],
    ],
  );
});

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
