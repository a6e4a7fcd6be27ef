// Plays the client's part of a recording against the model, and compares what a watch sees after each step.
import type { Shoot } from '@app/lifecycle';
import { CONFIRM, FORCE, Garden, OPERATION } from './garden.js';
import { type Ailment, type Flow, Gardenlet } from './gardenlet.js';
import { recording, withRecordings } from './traces.js';

/** What the rules can tell from one version of a Shoot. */
function stepOf({ metadata, spec, status = {} }: Shoot) {
  const { lastOperation: last, lastErrors = [], observedGeneration, retryCycleStartTime } = status;
  return {
    key: `${metadata.generation} ${observedGeneration} ${observedGeneration ? `${last!.type}/${last!.state}` : 'none'}`,
    isScheduled: Boolean(spec.seedName),
    isInRetryCycle: Boolean(retryCycleStartTime),
    errors: lastErrors.map(({ codes, description, lastUpdateTime }) => ({
      codes,
      raisedWhile: codes && /Error (reconciling|deleting)/.exec(description)?.[1],
      hasTime: Boolean(lastUpdateTime),
    })),
  };
}

function sequenceOf(shoots: Shoot[]) {
  return shoots.map(stepOf).filter(({ key }, index, steps) => key !== steps[index - 1]?.key);
}

/** `then` changes the ailments once the Shoot has that generation. `until` is the generation that is not compared. */
type Script = Partial<Record<Flow, Ailment>> & { then?: [number, Partial<Record<Flow, Ailment>>]; until?: number };

function modelled(recorded: Shoot[], { then, until: _until, ...ailments }: Script): Shoot[] {
  const garden = new Garden({ now: Date.parse('2030-01-01T00:00:00Z') });
  const gardenlet = new Gardenlet(garden, 0, 600_000);
  const annotate = (key: string, value: string) => garden.patch({ metadata: { annotations: { [key]: value } } });
  Object.assign(gardenlet.ailments, ailments);
  garden.create({ metadata: { name: 'web', finalizers: ['test'] }, spec: {} }, 'shootkeeper');
  for (const target of recorded) {
    const has = () => garden.versions.some((shoot) => shoot && stepOf(shoot).key === stepOf(target).key);
    if (has()) continue;
    const { metadata, status } = garden.shoot!;
    const isClients = target.metadata.generation > metadata.generation && status && ailments.reconcile !== 'rate limit';
    if (!isClients) {
      if (then && metadata.generation >= then[0]) Object.assign(gardenlet.ailments, then[1]);
      garden.clock.now = Math.max(garden.clock.now, Math.min(gardenlet.nextAt, garden.clock.now + 600_000));
      gardenlet.step();
    } else if (!metadata.deletionTimestamp) {
      annotate(CONFIRM, 'true');
      garden.delete();
    } else if (target.metadata.annotations?.[FORCE]) annotate(FORCE, 'true');
    else annotate(OPERATION, 'retry');
  }
  return garden.versions.filter((shoot) => shoot !== null);
}

withRecordings('the model of Gardener, beside the recordings in ../shared/traces', () => {
  it.each<[string, Script]>([
    ['real', { delete: 'credentials' }],
    ['deps', { delete: 'dependencies' }],
    ['quota', { delete: 'quota' }],
    ['stale', { reconcile: 'credentials' }],
    ['stale2', { reconcile: 'credentials', delete: 'credentials' }],
    ['staleext', { reconcile: 'credentials', delete: 'times out', until: 6 }],
    ['heal', { delete: 'credentials', then: [4, { delete: 'none' }] }],
    ['dnsinit', { delete: 'dns', force: 'dns' }],
    ['ratelimit', { reconcile: 'rate limit', until: 4 }],
  ])('goes through the steps of %s', (name, script) => {
    const recorded = recording(name)
      .map(({ object }) => object)
      .filter(({ metadata }) => metadata.generation < (script.until ?? Infinity));
    expect(sequenceOf(modelled(recorded, script))).toEqual(sequenceOf(recorded));
  });
});

describe('the model of Gardener', () => {
  function deleting(ailment: Ailment) {
    const garden = new Garden({ now: 0 });
    const gardenlet = new Gardenlet(garden, 0, 600_000);
    const step = () => {
      const waited = gardenlet.nextAt - garden.clock.now;
      garden.clock.now += waited;
      gardenlet.step();
      return { waited, ...garden.shoot!.status!.lastOperation! };
    };
    garden.create({ metadata: { annotations: { [CONFIRM]: 'true' } }, spec: {} }, 'shootkeeper');
    step();
    step();
    gardenlet.ailments.delete = ailment;
    garden.delete();
    return { garden, step };
  }

  it('shows nothing for ten minutes, rests in Error for under a second, and then gets less far', () => {
    const { step } = deleting('cleanup');
    expect([step(), step(), step(), step()]).toMatchObject([
      { state: 'Processing' },
      { state: 'Error', waited: 600_000, progress: 60 },
      { state: 'Processing', waited: 500, progress: 0 },
      { state: 'Error', waited: 600_000, progress: 53 },
    ]);
  });
});
