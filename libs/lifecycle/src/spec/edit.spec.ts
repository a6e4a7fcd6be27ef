import { noWork } from '../model/cluster.js';
import { editFaults } from './edit-faults.js';
import { editOf } from './edit.js';
import { judgeEdit } from './judge-edit.js';
import { formatPath } from './paths.js';

const pools = (...workers) => ({ provider: { workers } });
const version = (version) => ({ kubernetes: { version } });
const [A, B] = [
  { name: 'a', maximum: 2 },
  { name: 'b', maximum: 2 },
];
const defaulted = (pool) => ({ ...pool, cri: { name: 'containerd' } });

const machine = (machine) => pools({ ...A, machine });
const image = (name, version?) => machine({ image: { name, ...(version && { version }) } });
const metadata = { uid: 'u', resourceVersion: '5' };

function write(asked, live, spec, { work = {}, seen = true, ...more } = {}) {
  const shoot = { metadata, spec: live };
  const cluster = { spec: asked, labels: {}, annotations: {}, shoot, work: { ...noWork(), ...work }, ...more };
  const judged = judgeEdit(cluster, { spec }, seen ? shoot : undefined);
  const edited = { ...cluster, ...judged.desired, work: { edit: { before: cluster } } };
  return {
    paths: judged.paths.map(formatPath),
    accepted: judged.accepted.map(formatPath),
    written: judged.written.map(formatPath),
    faults: editFaults(judged, { hasShoot: true, namesOnlySpec: true })
      .filter(({ message }) => !message.includes('required'))
      .map(({ path }) => path),
    edit: editOf(edited, shoot, judged.paths),
  };
}

// What was asked for, the live Shoot, the PATCH, and what is written.
it.each([
  ['writes one field and no other', { a: 1, b: 1 }, { a: 1, b: 9, c: 9 }, { a: 2 }, { a: 2 }],
  ['writes nothing that the Shoot has', { a: 1 }, { a: 2 }, { a: 2 }, undefined],
  ['adds a field beside defaults', {}, { a: { c: 9 } }, { a: { b: 1 } }, { a: { b: 1 } }],
  ['adds a field and its parents', {}, {}, { a: { b: { c: 1 } } }, { a: { b: { c: 1 } } }],
  ['adds an empty object', {}, {}, { a: {} }, { a: {} }],
  ['wipes nothing by adding an empty object', {}, version('1.33.5'), { kubernetes: {} }, undefined],
  ['wipes nothing by removing an empty object', { kubernetes: {} }, version('1.33.5'), { kubernetes: null }, undefined],
  ['wipes nothing beside a null', {}, version('1.33.5'), { kubernetes: { kubelet: null } }, undefined],
  ['wipes nothing inside a pool', pools(A), machine({ type: 'x' }), machine({}), undefined],
  [
    'removes the schedules that someone else has set, and does not wake the cluster',
    {},
    { hibernation: { enabled: true, schedules: [{ start: '0 20 * * *' }] } },
    { hibernation: { schedules: null } },
    { hibernation: { schedules: null } },
  ],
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
  [
    'leaves a lower version for Gardener to refuse',
    version('1.33.1'),
    version('1.33.5'),
    version('1.33.2'),
    version('1.33.2'),
  ],
  ['writes a lower image', image('a', '3.1.0'), image('a', '3.2.0'), image('a', '3.0.0'), image('a', '3.0.0')],
  ['does not send a short image version that is met', image('a'), image('a', '3.2.0'), image('a', '3'), undefined],
  ["leaves another image's version to Gardener", image('a'), image('a', '3.2.0'), image('b'), image('b')],
  [
    'sends the version that was asked for with another image',
    image('a', '3'),
    image('a', '3.2.0'),
    image('b', '3'),
    image('b', '3'),
  ],
  [
    "leaves another machine's architecture to Gardener",
    machine({ type: 'x' }),
    machine({ type: 'x', architecture: 'amd64' }),
    machine({ type: 'y' }),
    machine({ type: 'y' }),
  ],
  [
    'drops the older profile field that Gardener filled in',
    { cloudProfile: { name: 'a' } },
    { cloudProfile: { name: 'a' }, cloudProfileName: 'a' },
    { cloudProfile: { name: 'b' } },
    { cloudProfile: { name: 'b' }, cloudProfileName: null },
  ],
  [
    'keeps the defaults of a pool that someone else added',
    pools(A),
    pools(A, defaulted(B)),
    pools(A, { ...B, maximum: 3 }),
    pools(A, defaulted({ ...B, maximum: 3 })),
  ],
  [
    'keeps what was added to the extensions',
    { extensions: [{ type: 'gone' }, { type: 'a', disabled: true }] },
    { extensions: [{ type: 'gone' }, { type: 'a', disabled: true, providerConfig: {} }, { type: 'added' }] },
    { extensions: [{ type: 'a' }, { type: 'b' }] },
    { extensions: [{ type: 'a', providerConfig: {} }, { type: 'added' }, { type: 'b' }] },
  ],
  [
    "keeps a DNS provider's defaults, but not the reference to its old secret",
    { dns: { providers: [{ type: 't', secretName: 'a' }] } },
    { dns: { providers: [{ type: 't', secretName: 'a', primary: true, credentialsRef: { name: 'a' } }] } },
    { dns: { providers: [{ type: 't', secretName: 'b' }] } },
    { dns: { providers: [{ type: 't', secretName: 'b', primary: true }] } },
  ],
  [
    'leaves the name of a DNS secret for Gardener to fill in again, which it refuses from 1.35 on',
    { ...version('1.34'), dns: { providers: [{ type: 't', credentialsRef: { name: 'a' } }] } },
    { ...version('1.34.3'), dns: { providers: [{ type: 't', credentialsRef: { name: 'a' }, secretName: 'a' }] } },
    version('1.35'),
    { ...version('1.35'), dns: { providers: [{ type: 't', credentialsRef: { name: 'a' } }] } },
  ],
  [
    'keeps the name of a DNS secret that was asked for',
    { ...version('1.33'), dns: { providers: [{ type: 't', secretName: 'a' }] } },
    { ...version('1.33.5'), dns: { providers: [{ type: 't', credentialsRef: { name: 'a' }, secretName: 'a' }] } },
    version('1.34'),
    version('1.34'),
  ],
  [
    'drops the swap behaviour with the feature gate that it came from',
    { kubernetes: { kubelet: { featureGates: { NodeSwap: true } } } },
    { kubernetes: { kubelet: { featureGates: { NodeSwap: true }, memorySwap: { swapBehavior: 'LimitedSwap' } } } },
    { kubernetes: { kubelet: { featureGates: { NodeSwap: false } } } },
    { kubernetes: { kubelet: { featureGates: { NodeSwap: false }, memorySwap: null } } },
  ],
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
  const live = pools(A, { ...B, maximum: 9 });

  it('is put right by restating the list', () => {
    expect(write(pools(A, B), live, { ...pools(A, B), other: null })).toMatchObject({
      paths: ['spec.provider.workers[b].maximum'],
      edit: { spec: pools(A, B) },
    });
  });

  it('is left alone by a change to another pool', () => {
    expect(write(pools(A, B), live, pools({ ...A, maximum: 3 }, B)).paths).toEqual([
      'spec.provider.workers[a].maximum',
    ]);
  });
});

describe('a PATCH is judged against the live Shoot', () => {
  const [ours, theirs, third] = ['ours', 'theirs', 'third'].map((purpose) => ({ purpose }));
  const PURPOSE = ['spec.purpose'];
  const recorded = { seen: false, work: { drift: [{ path: ['spec', 'purpose'], actual: 'theirs' }] } };
  const unsent = { work: { edit: { paths: [['spec', 'purpose']], before: { spec: theirs } } } };

  it.each([
    ['restating writes, though no pass has seen the drift', ours, {}, { written: PURPOSE }],
    ['restating writes while the garden is down', ours, recorded, { written: PURPOSE }],
    ['the live value is accepted without a write', theirs, {}, { accepted: PURPOSE, paths: [], written: [] }],
    ['it is accepted while the garden is down', theirs, recorded, { accepted: PURPOSE, paths: [] }],
    ['another value is written', third, {}, { accepted: [], written: PURPOSE }],
    [
      'the live value is written if an unsent edit would replace it',
      theirs,
      unsent,
      { accepted: [], written: PURPOSE },
    ],
    [
      'a Shoot older than the recorded one proves nothing',
      theirs,
      { shoot: { metadata: { uid: 'u', resourceVersion: '6' }, spec: {} } },
      { written: PURPOSE },
    ],
  ])('%s', (_name, patch, more, expected) => {
    expect(write(ours, theirs, patch, more)).toMatchObject(expected);
  });

  it('counts all of a pool that comes back as written', () => {
    expect(write(pools(A, B), pools(A), pools(A, { ...B, maximum: 3 })).written).toEqual(['spec.provider.workers[b]']);
  });

  it('refuses to go back to a version that maintenance has raised, unless a whole spec is sent again', () => {
    const asked = { region: 'eu', ...image('a', '3.1.0') };
    const live = { region: 'eu', ...image('a', '3.2.0') };
    expect(write(asked, live, image('a', '3.1.0')).faults).toEqual(['spec.provider.workers[0].machine.image.version']);
    expect(write(asked, live, asked)).toMatchObject({ faults: [], edit: null });
    expect(write(image('a', '3'), live, image('a', '3')).faults).toEqual([]);
  });

  it('drops an inherited default of an adopted Shoot with the field that it depended on', () => {
    const kubelet = (kubelet) => ({ kubernetes: { kubelet } });
    const spec = kubelet({ serializeImagePulls: true });
    expect(write(spec, spec, kubelet({ maxParallelImagePulls: 3 }), { origin: 'adopted' })).toMatchObject({
      written: ['spec.kubernetes.kubelet.maxParallelImagePulls'],
      edit: { spec: kubelet({ maxParallelImagePulls: 3, serializeImagePulls: null }) },
    });
  });
});

it.each([
  [
    'is sent with its mark',
    'earlier',
    { annotations: { 'gardener.cloud/operation': 'rotate-ssh-keypair', 'shootkeeper.dev/operation-id': 'this' } },
  ],
  ['is not sent twice if the reply was lost', 'this', null],
])('an operation %s', (_name, mark, expected) => {
  const before = { spec: {}, labels: {}, annotations: {} };
  const cluster = {
    ...before,
    annotations: { 'gardener.cloud/operation': 'rotate-ssh-keypair' },
    work: { edit: { before, operationId: 'this' } },
  };
  const shoot = { metadata: { annotations: { 'shootkeeper.dev/operation-id': mark } }, spec: {} };
  expect(editOf(cluster, shoot, [['annotations', 'gardener.cloud/operation']])).toEqual(expected);
});
