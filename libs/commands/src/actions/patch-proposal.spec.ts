import { editOf, judgeUpdate, NO_TERMS, noWork } from '@app/lifecycle';
import { patchProposal } from './patch-proposal.js';

const specOf = (maximum, type, more = {}) => ({
  provider: { workers: [{ name: 'pool', maximum, machine: { type, ...more } }] },
});
const parameters = {
  nodes: { path: 'provider.workers[pool].maximum' },
  size: { path: 'provider.workers[pool].machine.type' },
};

function writtenFor(values, spec, live, origin = 'created') {
  const shoot = { metadata: { uid: 'u', resourceVersion: '5' }, spec: live };
  const cluster = { spec, labels: {}, annotations: {}, origin, shoot, terms: NO_TERMS, work: noWork() };
  const { update } = patchProposal(cluster, { spec, parameters }, { parameters: values }, 'ada', '');
  const { desired, paths } = judgeUpdate(cluster, update, shoot);
  return editOf({ ...cluster, ...desired, work: { edit: { before: cluster } } }, shoot, paths)?.spec;
}

describe('a parameter, when someone has changed the machine type of its pool with kubectl', () => {
  it.each([
    ['leaves that change alone if it keeps its value', { nodes: 2 }, undefined],
    ['leaves that change alone if it gets another value', { nodes: 3 }, specOf(3, 'huge')],
    ['puts its own field back', { size: 'small' }, specOf(2, 'small')],
    ['puts its own field back beside a change of the same pool', { size: 'small', nodes: 3 }, specOf(3, 'small')],
  ])('%s', (_name, values, written) => {
    expect(writtenFor(values, specOf(2, 'small'), specOf(2, 'huge'))).toEqual(written);
  });
});

it("lets Gardener pick an adopted pool's architecture again when a parameter changes its machine type", () => {
  const spec = specOf(2, 'small', { architecture: 'amd64' });
  expect(writtenFor({ size: 'arm' }, spec, spec, 'adopted')).toEqual(specOf(2, 'arm'));
});
