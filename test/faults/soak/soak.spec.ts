import type { Evidence, Write } from '../../support/witness.js';
import { MIX } from './mix.js';
import { parseOptions } from './options.js';
import { planOf } from './plan.js';
import { isClean, tallyOf } from './tally.js';

const everyFault = Object.keys(MIX);

describe('the plan', () => {
  it.each([1, 21, 100, 1000, 4321])('has exactly %d lives', (lives) => {
    expect(planOf('a', lives, everyFault).reduce((sum, round) => sum + round.lives.length + 1, 0)).toBe(lives);
  });

  it('has every fault, and depends on the seed alone', () => {
    const plan = planOf('a', 1000, everyFault);
    expect(new Set(plan.map(({ fault }) => fault))).toEqual(new Set(everyFault));
    expect(planOf('a', 1000, everyFault)).toEqual(plan);
    expect(planOf('b', 1000, everyFault)).not.toEqual(plan);
  });
});

it.each([
  ['--lives=0', '--lives must be a whole number'],
  ['--minutes=soon', '--minutes must be a whole number'],
  ['--faults=meteor', 'no fault named "meteor"'],
  ['--live=5', "Unknown option '--live'"],
])('refuses %s', (argument, message) => expect(() => parseOptions([argument])).toThrow(message));

describe('the table', () => {
  const labels = { 'shootkeeper.dev/cluster-id': 'c1', 'shootkeeper.dev/installation': 'here' };
  const metadata = { name: 'web', uid: 'u1', resourceVersion: '7' };
  const create: Write = { verb: 'create', shoot: 'web', body: { metadata: { labels } }, uid: 'u1', accepted: true };
  const annotations = { 'confirmation.gardener.cloud/force-deletion': 'true' };
  const force: Write = {
    ...create,
    verb: 'patch',
    body: { metadata: { ...metadata, annotations } },
    before: { metadata },
  };
  const cluster = { id: 'c1', state: 'deleted', shoot: { uid: 'u1' }, transitions: [{ from: null, to: 'deleted' }] };
  const tally = (evidence: Partial<Evidence>, outcome = {}) =>
    tallyOf(
      { writes: [create], shoots: [], clusters: [cluster], logs: {}, secrets: {}, ...evidence },
      { lost: [], errors: [], namesToForce: [], ...outcome },
    );

  it('is clean after a good life', () => expect(isClean(tally({}))).toBe(true));

  it.each([
    ['Accepted requests lost', {}, { lost: ['web never became ready'] }],
    ['Shoots left behind', { shoots: [{ metadata }] }, {}],
    ['Shoots made twice', { writes: [create, create] }, {}],
    ['Forces without cause', { writes: [create, force] }, {}],
    ['Gaps in history', { clusters: [{ ...cluster, transitions: [] }] }, {}],
    ['Other faults', { logs: { api: 'hush' }, secrets: { token: 'hush' } }, {}],
  ])('counts under "%s" alone', (row, evidence, outcome) => {
    const counted = tally(evidence, outcome);
    expect(Object.keys(counted).filter((each) => counted[each].length > 0)).toEqual([row]);
    expect(isClean(counted)).toBe(false);
  });
});
