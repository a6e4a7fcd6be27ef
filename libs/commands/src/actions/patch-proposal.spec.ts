import { editOf, judgeUpdate, NO_TERMS, noWork } from '@app/lifecycle';
import { patchProposal } from './patch-proposal.js';

const specOf = (maximum, type) => ({ provider: { workers: [{ name: 'pool', maximum, machine: { type } }] } });
const parameters = {
  nodes: { path: 'provider.workers[pool].maximum' },
  size: { path: 'provider.workers[pool].machine.type' },
};

describe('a parameter, when someone has changed the machine type of its pool with kubectl', () => {
  it.each([
    ['leaves that change alone if it keeps its value', { nodes: 2 }, undefined],
    ['leaves that change alone if it gets another value', { nodes: 3 }, specOf(3, 'huge')],
    ['puts its own field back', { size: 'small' }, specOf(2, 'small')],
    ['puts its own field back beside a change of the same pool', { size: 'small', nodes: 3 }, specOf(3, 'small')],
  ])('%s', (_name, values, written) => {
    const spec = specOf(2, 'small');
    const shoot = { metadata: { uid: 'u', resourceVersion: '5' }, spec: specOf(2, 'huge') };
    const cluster = { spec, labels: {}, annotations: {}, shoot, terms: NO_TERMS, work: noWork() };
    const { update } = patchProposal(cluster, { spec, parameters }, { parameters: values }, 'ada', '');

    const { desired, paths } = judgeUpdate(cluster, update, shoot);

    expect(editOf({ ...cluster, ...desired, work: { edit: { before: cluster } } }, shoot, paths)?.spec).toEqual(written);
  });
});
