import { answers, at, exactly, saying, scene, stage } from '../testing/scenes.js';
import { ASLEEP, BEING_DELETED, gardener, PENDING, READY } from '../testing/situations.js';
import { isGardenerKey } from '../spec/gardener-keys.js';
import { adopt, requestCreation } from './opening.js';

const settings = { tenant: 'default', plan: null, policy: 'default', externalId: null, deletionProtection: false };

it('opens a requested cluster as pending, and due at once', () => {
  const fields = {
    ...settings,
    name: 'web',
    namespace: 'garden-dev',
    spec: { purpose: 'testing' },
    labels: {},
    annotations: {},
    expiresAt: null,
  };
  const { cluster, moment } = stage(
    scene(PENDING, {
      now: 0,
      cluster: { id: 'new-id', dueAt: at(0) },
      operation: { id: 'new-id', clusterId: 'new-id' },
    }),
  );
  expect(requestCreation(fields, 'platform', moment)).toEqual({
    cluster,
    effects: [],
    replacedOperations: [],
    transitions: [
      {
        operationId: 'new-id',
        at: at(0),
        from: null,
        to: 'pending',
        reason: 'creation_requested',
        message: 'The cluster was requested.',
        actor: 'platform',
        evidence: {},
      },
    ],
  });
});

describe('adoption', () => {
  answers(READY, ({ shoot, policy, moment }) => adopt(shoot, settings, policy, 'admin', moment), [
    [
      "takes the spec and the owner's labels as what was asked for",
      { metadata: { labels: { team: 'a', 'shoot.gardener.cloud/status': 'healthy' } } },
      {
        operation: null,
        deletion: null,
        work: { settledGeneration: 1 },
        cluster: {
          origin: 'adopted',
          name: 'web',
          spec: { purpose: 'testing' },
          labels: exactly({ team: 'a' }),
          shoot: { metadata: { uid: 'u1' } },
        },
        transitions: [
          {
            from: null,
            to: 'ready',
            reason: 'adopted',
            actor: 'admin',
            message: saying('adopted'),
            evidence: { uid: 'u1' },
          },
        ],
      },
    ],
    ['takes a hibernated Shoot', [ASLEEP, { metadata: { labels: undefined } }], { state: 'hibernated' }],
    ['takes a failed one', gardener('Reconcile', 'Failed'), { state: 'failed', work: { settledGeneration: null } }],
    [
      'puts one that is being deleted on the ladder',
      BEING_DELETED,
      {
        transitions: [{ to: 'deleting' }, { reason: 'deleted_outside', actor: 'garden' }],
        deletion: { phase: { startedAt: at(0) }, gracePeriodSeconds: 7200 },
      },
    ],
  ]);

  it.each([
    ['gardener.cloud/operation', true],
    ['shoot.gardener.cloud/status', true],
    ['notgardener.cloud/status', false],
    ['example.com/gardener.cloud/', false],
  ])("takes %s as Gardener's: %s", (key, expected) => {
    expect(isGardenerKey(key)).toBe(expected);
  });
});
