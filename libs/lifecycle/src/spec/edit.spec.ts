import { desiredAfter } from '../commands/running.js';
import { editOf, pathsToWrite } from './edit.js';
import { formatPath } from './paths.js';

const pools = (...workers) => ({ provider: { workers } });
const version = (version) => ({ kubernetes: { version } });
const [A, B] = [
  { name: 'a', maximum: 2 },
  { name: 'b', maximum: 2 },
];
const defaulted = (pool) => ({ ...pool, cri: { name: 'containerd' } });

function write(asked, live, spec, drift = []) {
  const cluster = { spec: asked, labels: {}, annotations: {}, work: { drift: drift.map((path) => ({ path })) } };
  const desired = desiredAfter(cluster, { spec });
  const paths = pathsToWrite(cluster, desired, { spec });
  return { paths: paths.map(formatPath), edit: editOf(desired, { metadata: {}, spec: live }, paths) };
}

// What was asked for, the live Shoot, the PATCH, and what is written.
it.each([
  ['writes one field and no other', { a: 1, b: 1 }, { a: 1, b: 9, c: 9 }, { a: 2 }, { a: 2 }],
  ['writes nothing that the Shoot has', { a: 1 }, { a: 2 }, { a: 2 }, undefined],
  ['adds a field beside defaults', {}, { a: { c: 9 } }, { a: { b: 1 } }, { a: { b: 1 } }],
  ['adds a field and its parents', {}, {}, { a: { b: { c: 1 } } }, { a: { b: { c: 1 } } }],
  ['adds an empty object', {}, {}, { a: {} }, { a: {} }],
  [
    'removes our field and keeps its defaulted neighbours',
    { a: { b: 1 } },
    { a: { b: 1, c: 9 } },
    { a: null },
    { a: { b: null } },
  ],
  ['removes a parent that is left empty', { a: { b: 1 } }, { a: { b: 1 } }, { a: null }, { a: null }],
  [
    'keeps an empty parent that was asked for',
    { a: { b: 1 } },
    { a: { b: 1 } },
    { a: { b: null } },
    { a: { b: null } },
  ],
  ['removes nothing that is not there', { a: { b: 1 } }, {}, { a: null }, undefined],
  ['replaces text by an object', { a: 'text' }, { a: 'text' }, { a: { b: 1 } }, { a: { b: 1 } }],
  ['replaces an object by text', { a: { b: 1 } }, { a: { b: 1 } }, { a: 'text' }, { a: 'text' }],
  ['replaces a plain list whole', { a: [1] }, { a: [1, 9] }, { a: [2] }, { a: [2] }],
  ['replaces a list whole if names repeat', { a: [A] }, { a: [defaulted(A)] }, { a: [A, A] }, { a: [A, A] }],
  ['replaces a list whole if an item has no name', { a: [A] }, { a: [defaulted(A)] }, { a: [A, {}] }, { a: [A, {}] }],
  [
    'resizes one pool, and keeps what others did to all',
    pools(A, B),
    pools(defaulted(A), { ...B, maximum: 9 }),
    pools({ ...A, maximum: 3 }, B),
    pools(defaulted({ ...A, maximum: 3 }), { ...B, maximum: 9 }),
  ],
  ['adds a pool', pools(A), pools(defaulted(A)), pools(A, B), pools(defaulted(A), B)],
  ['adds the first item of a list', {}, {}, { a: [A] }, { a: [A] }],
  ['removes a pool with its defaults', pools(A, B), pools(defaulted(A), defaulted(B)), pools(A), pools(defaulted(A))],
  ['removes a list with its last item', { a: [A] }, { a: [defaulted(A)] }, { a: null }, { a: null }],
  [
    'brings a pool back whole that someone removed',
    pools(A, B),
    pools(A),
    pools(A, { ...B, minimum: 1 }),
    pools(A, { ...B, minimum: 1 }),
  ],
  ['writes nothing for pools in another order', pools(A, B), pools(A, B), pools(B, A), undefined],
  ['upgrades', version('1.33'), version('1.33.5'), version('1.34'), version('1.34')],
  ['does not send a short version that is met', version('1.33.1'), version('1.33.5'), version('1.33'), undefined],
  ['does not undo maintenance', version('1.33.1'), version('1.33.5'), version('1.33.2'), undefined],
  ['does not unset the version, which would upgrade', version('1.33'), version('1.33.5'), version(null), undefined],
  [
    "unsets a pool's own version",
    pools({ ...A, ...version('1.32') }),
    pools({ ...A, ...version('1.32.4') }),
    pools(A),
    pools(A),
  ],
  [
    "does not send a pool's version that is met",
    pools({ ...A, ...version('1.32.1') }),
    pools({ ...A, ...version('1.32.4') }),
    pools({ ...A, ...version('1.32') }),
    undefined,
  ],
  [
    'writes a lower number that is no Kubernetes version',
    { a: { version: '2' } },
    { a: { version: '2' } },
    { a: { version: '1' } },
    { a: { version: '1' } },
  ],
])('an update %s', (_name, asked, live, patch, written) => {
  expect(write(asked, live, patch).edit).toEqual(written ? { spec: written } : null);
});

describe('a drifted pool', () => {
  const drift = [['spec', 'provider', 'workers', { name: 'b' }, 'maximum']];
  const live = pools(A, { ...B, maximum: 9 });

  it('is put right by restating the list', () => {
    expect(write(pools(A, B), live, { ...pools(A, B), other: null }, drift)).toEqual({
      paths: ['spec.provider.workers[b].maximum'],
      edit: { spec: pools(A, B) },
    });
  });

  it('is left alone by a change to another pool', () => {
    expect(write(pools(A, B), live, pools({ ...A, maximum: 3 }, B), drift).paths).toEqual([
      'spec.provider.workers[a].maximum',
    ]);
  });
});
