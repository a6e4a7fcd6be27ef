import { at, decides, exactly } from '../testing/scenes.js';
import {
  DELETING,
  GARDENER_DONE,
  HELD,
  ID_LABEL,
  OUR_LABELS,
  OURS,
  patchOf,
  paused,
  READY,
  tried,
} from '../testing/situations.js';

const strategy = (strategy) => ({ finalizer: { strategy } });
const finalizers = (...finalizers) => ({ metadata: { finalizers } });
const patched = (...finalizers) => ({
  action: exactly({ step: 'finalizer', verb: 'patch', patch: patchOf({ finalizers }) }),
});
const applied = (metadata, force = false) => ({
  action: exactly({
    ...{ step: 'finalizer', verb: 'apply', fieldManager: 'shootkeeper/finalizer', force },
    manifest: {
      apiVersion: 'core.gardener.cloud/v1beta1',
      kind: 'Shoot',
      metadata: { name: 'web', namespace: 'garden-dev', uid: 'u1', ...metadata },
    },
  }),
});

describe('our finalizer', () => {
  const ADDITION = { finalizers: [OURS], labels: { 'shootkeeper.dev/applied-for': 'c1' } };
  decides(READY, [
    [
      'is added by a merge patch that keeps the others',
      finalizers('gardener', 'backup'),
      patched('gardener', 'backup', OURS),
    ],
    ['is added to a Shoot that has none', { metadata: { finalizers: undefined } }, patched(OURS)],
    [
      'is added by an apply that carries the uid, and says whose it is',
      [finalizers('gardener'), strategy('apply')],
      applied(ADDITION),
    ],
    [
      'is applied by force if so set',
      [finalizers(), { finalizer: { strategy: 'apply', force: true } }],
      applied(ADDITION, true),
    ],
    ['stays when the strategy changes', strategy('apply'), { step: null }],
    ['is removed when it is off', strategy('off'), patched('gardener')],
    ['is not added then', [finalizers('gardener'), strategy('off')], { step: null }],
    ['stays while Gardener deletes', DELETING, { step: null }],
    ['is removed when it is switched off meanwhile', [DELETING, strategy('off')], patched('gardener')],
    ['is not added meanwhile', [DELETING, finalizers('gardener')], { step: null }],
    [
      "goes as soon as Gardener's has, whatever others remain",
      [DELETING, finalizers('backup', OURS)],
      patched('backup'),
    ],
    ['goes by an apply that leaves it out', [DELETING, finalizers(OURS), strategy('apply')], applied({})],
    [
      'goes by a merge patch if that left it in place',
      [DELETING, finalizers(OURS), strategy('apply'), tried('finalizer')],
      { ...patched(), work: { applyLeftFinalizer: true } },
    ],
    [
      'is not removed twice when the cache has not seen the Shoot go yet',
      [DELETING, finalizers(OURS), { recorded: finalizers() }],
      { step: null },
    ],
    [
      'is removed again if the garden itself still shows it',
      [DELETING, finalizers(OURS), { recorded: finalizers(), fresh: true }],
      patched(),
    ],
    ['goes during a hold', [DELETING, finalizers(OURS), HELD], patched()],
    [
      'stays during a pause of everything',
      [DELETING, finalizers(OURS), paused('all')],
      { step: null, attention: 'paused' },
    ],
  ]);
});

describe('our labels', () => {
  decides(READY, [
    [
      'are put back',
      { metadata: { labels: undefined } },
      { action: { step: 'mark', patch: exactly(patchOf({ labels: OUR_LABELS })) } },
    ],
    [
      'are put back before the finalizer',
      { metadata: { labels: { [ID_LABEL]: undefined }, finalizers: [] } },
      { step: 'mark' },
    ],
    ['are not once Gardener is done', [GARDENER_DONE, { metadata: { labels: undefined } }], { step: null }],
    [
      'wait for a pause of everything, which needs nobody',
      [paused('all'), { metadata: { labels: undefined } }],
      { step: null, attention: null, dueAt: at(130) },
    ],
  ]);
});
