import { execFileSync } from 'node:child_process';
import * as fc from 'fast-check';
import { quote } from './model/shell.js';
import { listingCommands, locate, teardownScript } from './providers.js';

const WEB = { technicalId: 'shoot--dev--web', region: 'eu-west-1' };
const shell = (script: string, ...flags: string[]) => execFileSync('sh', flags, { input: script, encoding: 'utf8' });
const hostile = fc.string({
  unit: fc.constantFrom(...'\n\r\'"`$(); \\#\u2028\u202e\u001b'.split(''), 'x'),
  minLength: 1,
});

function scriptFor(id: string, name: string) {
  const resources = (['owned', 'shared'] as const).map((ownership) => ({
    type: 'volume',
    id,
    name,
    ownership,
    createdAt: null,
  }));
  return teardownScript('aws', {
    ...WEB,
    accountId: '1',
    resources,
    notes: [name],
    clearance: { origin: 'http://a', path: '/b' },
  });
}
const commandsOf = (script: string) => script.split('\n').map((line) => line.replace(/(^| {2})# .*/, ''));

it('keeps any name from the cloud inside a comment of the script', async () => {
  const plain = commandsOf(scriptFor('vol-1', 'data'));
  await fc.assert(
    fc.property(hostile, (name) => void expect(commandsOf(scriptFor('vol-1', name))).toEqual(plain)),
    { seed: 1 },
  );
});

it.each(['--all', 'file:///etc/passwd', 'a b', '$(id)'])('gives no command for the id %s', (id) => {
  expect(scriptFor(id, 'data')).not.toContain('delete-volume');
});

it('quotes any text as one word', async () => {
  const words = await fc.sample(hostile, { seed: 1, numRuns: 100 });
  expect(shell(`printf '%s\\0' ${words.map(quote).join(' ')}`).split('\0')).toEqual([...words, '']);
});

it.each(['aws', 'gcp', 'azure', 'openstack'])(
  'the listing commands of %s are valid shell, and only read',
  (provider) => {
    const commands = listingCommands(provider, WEB);
    expect(shell(commands.join('\n'), '-n')).toBe('');
    expect(commands.length).toBeGreaterThan(3);
    expect(commands.filter((command) => !/ (list|show|exists|get-\S+|describe-\S+) /.test(command))).toEqual([]);
  },
);

it("OpenStack's filters tell web from web-1", () => {
  const rows = (id: string) =>
    `1 kube_service_${id}_ns_svc {'kubernetes.io-cluster-${id}': '1', 'cinder.csi.openstack.org/cluster': '${id}'}`;
  const filtered = listingCommands('openstack', WEB).filter((command) => command.includes('| grep'));
  const stub = `openstack() { printf '%s\\n' ${quote(rows('shoot--dev--web'))} ${quote(rows('shoot--dev--web-1'))}; }`;
  expect(filtered.map((command) => shell(`${stub}; ${command}`).trim())).toEqual(
    Array(3).fill(rows('shoot--dev--web')),
  );
});

it.each([null, '', 'a*', "a'b"])('has no location for the technical id %p', (technicalId) => {
  expect(locate({ ...WEB, technicalId })).toBeNull();
});
