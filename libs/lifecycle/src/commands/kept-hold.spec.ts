import type { Cluster } from '../model/cluster.js';
import { at, decides, exactly, saying, scene, stage } from '../testing/scenes.js';
import { DELETING, DOOMED, HELD, READY } from '../testing/situations.js';
import { release, requestDeletion, requestRestore } from './deletion.js';
import { escalate } from './escalations.js';

const { cluster: held, policy, moment } = stage(scene(DOOMED, HELD));
const admin = (action) => (cluster: Cluster) =>
  escalate(cluster, { policy, pauses: [] }, { action, reason: 'on call', actor: 'admin' }, moment);
const REQUESTS = {
  restore: (cluster: Cluster) => requestRestore(cluster, 'platform', moment),
  DELETE: (cluster: Cluster) => requestDeletion(cluster, policy, { actor: 'platform' }, moment),
  "admin's restore": (cluster: Cluster) => requestRestore(cluster, 'admin', moment, { byAdmin: true }),
  'escalated restore': admin('restore'),
  resume: admin('resume'),
  release: (cluster: Cluster) => release(cluster, { actor: 'admin' }, moment),
};
const after = (requests: string) =>
  requests.split(', ').reduce((cluster, request) => REQUESTS[request](cluster).cluster, held);

describe("an admin's hold", () => {
  it.each([
    ['restore', true],
    ['restore, DELETE', true],
    ['restore, DELETE, restore, DELETE', true],
    ['restore, resume', false],
    ['restore, resume, DELETE', false],
    ['restore, DELETE, resume, restore, DELETE', false],
    ['restore, release', false],
    ['resume, restore, DELETE', false],
    ["admin's restore, DELETE", false],
    ["restore, DELETE, admin's restore, DELETE", false],
    ['escalated restore, DELETE', false],
  ])('after %s is on: %s', (requests, isOn) => {
    const cluster = after(requests);
    expect(cluster.hold).toBe(isOn);
  });

  it('is said to stay, and is lifted by a step that changes nothing else', () => {
    const { cluster, transitions } = REQUESTS.restore(held);
    expect(transitions).toMatchObject([{ to: 'ready', message: saying('called off', 'hold stays') }]);
    expect(REQUESTS.resume(cluster)).toMatchObject({
      cluster: { operation: exactly(cluster.operation) },
      transitions: [{ from: 'ready', to: 'ready', reason: 'resume_requested', actor: 'admin' }],
    });
    expect(() => after('restore, resume, resume')).toThrow('No deletion is under way');
  });
});

describe('a hold that outlasted a restore', () => {
  decides(
    [READY, { cluster: { hold: true } }],
    [
      ['needs nobody while nothing is to be deleted', {}, { state: 'ready', attention: null }],
      ['stops an expiry', { cluster: { expiresAt: at(100) } }, { step: null, attention: 'on_hold' }],
      ["covers someone else's DELETE", { metadata: DELETING.metadata }, { state: 'deleting', cluster: { hold: true } }],
    ],
  );
});
