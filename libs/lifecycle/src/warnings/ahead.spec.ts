import { at, decides, exactly, saying } from '../testing/scenes.js';
import { DELETING, paused, READY, RETAINED } from '../testing/situations.js';

const AN_HOUR_AHEAD = { policy: { warnSeconds: 3600 } };
const warned = (kind: string, seconds: number) => ({ work: { warnedOf: { [kind]: at(seconds) } } });
const SILENT = { reasons: [] };

describe('before an expiry', () => {
  const SENT = { reasons: ['expiry_approaching'], action: null, work: { warnedOf: { expiry_approaching: at(5000) } } };
  decides(
    [READY, AN_HOUR_AHEAD, { now: 1400, cluster: { expiresAt: at(5000) } }],
    [
      ['is due when the warning is', { now: 1399 }, { ...SILENT, dueAt: at(1400) }],
      ['warns, and is then due at the expiry', {}, { ...SENT, dueAt: at(5000) }],
      ['says when, and what follows', {}, { transitions: [{ message: saying(at(5000), 'for good') }] }],
      ['warns once', warned('expiry_approaching', 5000), SILENT],
      ['warns again of a date that was moved', warned('expiry_approaching', 4000), SENT],
      [
        'forgets a warning whose date was moved far off',
        [warned('expiry_approaching', 5000), { cluster: { expiresAt: at(9000) } }],
        { ...SILENT, dueAt: at(5400), work: { warnedOf: exactly({}) } },
      ],
      ['warns during a pause', paused('all'), SENT],
      ['does not warn of a protected cluster', { cluster: { deletionProtection: true } }, SILENT],
      ['does not warn with warnSeconds 0', { policy: { warnSeconds: 0 } }, SILENT],
      ['does not warn once it is too late', { now: 5000 }, { reasons: ['expired'] }],
    ],
  );
});

describe('before a purge', () => {
  decides(
    [RETAINED, AN_HOUR_AHEAD, { now: 82_800 }],
    [
      ['is due when the warning is', { now: 82_799 }, { ...SILENT, dueAt: at(82_800) }],
      ['warns', {}, { reasons: ['purge_approaching'], state: 'retained', dueAt: at(86_400) }],
      ['warns once', warned('purge_approaching', 86_400), SILENT],
      ['warns again of a date that was moved', warned('purge_approaching', 90_000), { reasons: ['purge_approaching'] }],
      ['does not warn of its expiry too', { now: 200, cluster: { expiresAt: at(300) } }, SILENT],
    ],
  );
});

describe('before a forced upgrade', () => {
  const SENT = { reasons: ['version_expiring'], action: null, dueAt: null };
  const EXPIRING = { cluster: { versionExpiresAt: at(5000) } };
  decides(
    [READY, AN_HOUR_AHEAD, EXPIRING, { now: 1400 }],
    [
      ['leaves an idle cluster idle until then', { now: 1399 }, { ...SILENT, dueAt: null }],
      ['warns', {}, SENT],
      ['warns of a version that has expired', { now: 6000 }, { transitions: [{ message: saying('expired at') }] }],
      ['warns once', warned('version_expiring', 5000), SILENT],
      ['warns again of a date that was moved', warned('version_expiring', 4000), SENT],
    ],
  );
  decides(
    [DELETING, EXPIRING],
    [['does not warn of a cluster that is being deleted', { policy: { warnSeconds: 86_400 } }, SILENT]],
  );
});
