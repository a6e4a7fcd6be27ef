import { jest } from '@jest/globals';
import * as cloud from '@app/cloud';

const instance = (id, createdAt) => ({ type: 'instance', id, ownership: 'owned', name: null, createdAt });
const resources = [instance('earlier', '2030-01-01T00:00:00.000Z'), instance('later', '2030-01-03T00:00:00.000Z')];
jest.unstable_mockModule('@app/cloud', () => ({
  ...cloud,
  findResources: async () => ({ accountId: '1', resources, error: null }),
}));
const { CloudSurvey } = await import('./cloud-survey.js');

const cluster = {
  ...{ id: 'c1', name: 'web', namespace: 'garden-dev', state: 'deleted', closedAt: '2030-01-02T00:00:00.000Z' },
  shoot: { metadata: {}, spec: { region: 'eu-west-1' }, status: { technicalID: 'shoot--dev--web' } },
};

it.each([
  ['takes all for leaks if the garden says that there is no successor', ['garden-dev'], ['earlier', 'later']],
  ["leaves out what may be a successor's if the namespace is no longer managed", [], ['earlier']],
])('a check %s', async (_name, all, listed) => {
  const survey = new CloudSurvey({ contextsOf: async () => new Map() }, { all, shootUnderName: async () => null });
  const before = { accountId: null, resources: [], error: null };
  const after = await survey.take(cluster, { provider: 'none' }, before, new Date(), new AbortController().signal);
  expect(after.resources.map(({ id }) => id)).toEqual(listed);
});
