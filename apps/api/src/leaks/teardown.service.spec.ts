import { TeardownService } from './teardown.service.js';

const check = { accountId: '123456789012', resources: [] };
const leak = {
  namespace: 'garden-dev',
  clusterName: 'web',
  technicalId: 'shoot--dev--web',
  region: 'eu-west-1',
  check,
};

function serviceWith(namespaces) {
  const leaks = { stored: async () => leak };
  const accounts = { matching: async () => ({ provider: 'aws' }) };
  return new TeardownService(leaks, accounts, {}, { shootUnderName: async () => null, ...namespaces }, {});
}

it("gives no script and no clearance on another garden's word that there is no successor", async () => {
  const service = serviceWith({ all: ['garden-dev'], ensureKnown: () => Promise.reject(new Error('another garden')) });
  await expect(service.script('id', 'http://127.0.0.1')).rejects.toThrow('another garden');
  await expect(service.clear('id')).rejects.toThrow('another garden');
});

it('warns in the script if the garden cannot be asked for a successor', async () => {
  const script = await serviceWith({ all: [] }).script('id', 'http://127.0.0.1');
  expect(script).toContain('# WARNING: shootkeeper no longer manages garden-dev.');
});
