import { fromStored, toStored } from './stored-cluster.js';

const TIME = '2030-01-01T00:00:00.000Z';
const retry = { kind: 'last', generation: 2, sentAt: TIME, brakedAt: null };
const request = { by: 'ada', reason: 'why' };
const commit = { by: 'ada', counted: false, evidence: {} };

/** The documents as release 0.1.0 writes them. */
const rowOf = (state: string, deletion: object | null, work = {}): any => ({
  state,
  attention: { reason: 'overdue', since: TIME, advice: 'Look.' },
  work: { troubles: { delete: { attempts: 2 } }, intent: null, ...work },
  deletion: deletion && {
    ...{ requestedAt: TIME, startedAt: null, forcedAt: null, hold: false, stockTaken: 'yes', errorsSeen: [] },
    ...{ gaveUpAt: null, retrySent: null, lastRetry: null, forceRequest: null, forceCommit: null },
    ...deletion,
  },
});
const started = (deletion: object) => rowOf('deleting', { startedAt: TIME, ...deletion });

it.each([
  ['a hold that outlasted a restore', rowOf('ready', null, { keptHold: true }), { hold: true, deletion: null }],
  ['a held retention', rowOf('retained', { hold: true }), { hold: true, deletion: { phase: { kind: 'retained' } } }],
  [
    'a deletion with nothing sent',
    rowOf('deleting', {}),
    { deletion: { phase: { kind: 'unsent' }, approvals: [], inventory: 'yes' } },
  ],
  [
    'a Gardener that has given up',
    started({ gaveUpAt: TIME }),
    { deletion: { retry: { kind: 'waiting', gaveUpAt: TIME } } },
  ],
  [
    'a retry on its way',
    started({ gaveUpAt: TIME, retrySent: retry }),
    { deletion: { retry: { kind: 'sent', sent: retry } } },
  ],
  [
    'a force that was asked for',
    started({ forceRequest: request }),
    { deletion: { force: { kind: 'requested', request } } },
  ],
  [
    'a force on its way',
    started({ forceRequest: request, forceCommit: commit }),
    { deletion: { force: { kind: 'committed', request, commit } } },
  ],
  [
    'a force deletion',
    rowOf('force_deleting', { startedAt: TIME, forcedAt: TIME }),
    { deletion: { phase: { kind: 'forced' } } },
  ],
  ['a field of a later release', started({ later: 1 }), { deletion: { later: 1 } }],
])('reads %s, and writes back every field that 0.1.0 reads', (_name, row, expected) => {
  const cluster = fromStored(row);
  const { state: _state, ...documents } = row;

  expect(cluster).toMatchObject({
    ...expected,
    attention: { summary: 'Look.' },
    work: { failures: row.work.troubles, repeats: {} },
  });
  expect(toStored(cluster)).toMatchObject(documents);
});

it('takes a hold to have ended with its cluster', () => {
  expect(fromStored(rowOf('deleted', { hold: true })).hold).toBe(false);
});
