import * as fc from 'fast-check';
import { slackBody } from './slack.js';

const ID = '6f1c0a52-0000-4000-8000-000000000001';
const LATER = '2030-01-31T18:00:00.000Z';

function bodyOf(transition: object, cluster: object | null = {}, consoleUrl: string | null = null): any {
  const base = { clusterId: ID, at: '2030-01-30T18:00:00.000Z', to: 'ready', reason: 'x', message: 'm', actor: 'ci' };
  const named = { name: 'web-1', namespace: 'garden-dev', tenant: 'web', state: 'ready' };
  return slackBody(
    { transition: { ...base, ...transition }, cluster: cluster && { ...named, ...cluster } } as any,
    consoleUrl,
  );
}

it('says which cluster, what happens when, and what to do', () => {
  const transition = { reason: 'expiry_approaching', message: 'It expires in a day.', actor: 'shootkeeper' };
  expect(bodyOf(transition, { expiresAt: LATER }, 'https://sk.example').text.split('\n')).toEqual([
    `*Cluster <https://sk.example/clusters/${ID}|garden-dev/web-1>* of the tenant web: expiry approaching`,
    '*What happened:* It expires in a day.',
    '*When:* 2030-01-30 at 18:00 UTC, by shootkeeper',
    '*What comes next:* It expires on 2030-01-31 at 18:00 UTC, and its deletion starts then.',
    `*What to do:* To keep the cluster, move its expiry, as with \`shootkeeper update ${ID} --expires 7d\`.`,
  ]);
});

const deleting = (action: string) => ({ nextStep: { action, at: LATER } });

it.each([
  [
    'a purge',
    'purge_approaching',
    { state: 'retained', deletion: deleting('delete') },
    /for good on 2030-01-31.*\n.*shootkeeper restore 6f1c/,
  ],
  ['a purge that was called off', 'purge_approaching', {}, /by ci\n\*What to do:\* Nothing\.$/],
  [
    'an expiring version',
    'version_expiring',
    { versionExpiresAt: LATER },
    /force an upgrade.* after 2030-01-31.*\n.*change the version/,
  ],
  [
    'an expiry that protection stops',
    'shoot_ready',
    { expiresAt: LATER, deletionProtection: true },
    /by ci\n\*What to/,
  ],
  [
    'a force to come',
    'retry_sent',
    { state: 'deleting', deletion: deleting('force') },
    /will be forced.* on 2030-01-31/,
  ],
  ['a force', 'force_committed', { state: 'force_deleting', deletion: {} }, /shootkeeper leaks/],
  [
    'a cluster that needs a person',
    'attention_raised',
    { attention: { summary: 'Fix the key.', actions: [] } },
    /do:\* Fix the key\./,
  ],
  ['a leak after a graceful deletion', 'leak_found', { state: 'deleted' }, /shootkeeper leaks/],
  ['a failure', 'x', { state: 'failed' }, /shootkeeper retry 6f1c/],
  [
    'a deleted cluster that had an expiry',
    'shoot_gone',
    { state: 'deleted', expiresAt: LATER },
    /by ci\n\*What to do:\* Nothing\.$/,
  ],
  ['a cluster that has moved away', 'x', null, /^\*Cluster 6f1c/],
])('tells of %s', (_name, reason, cluster, text) => {
  expect(bodyOf({ reason }, cluster).text).toMatch(text);
});

it("lets nobody's text mention a channel, make a link, add a line, or pass Slack's limit", () => {
  const pieces = [
    '<!channel>',
    '<@U1>',
    '@here',
    '<https://a.example|b>',
    '[a](b)',
    'www.a.example',
    '\n*What to do:*',
    '\u2028',
    '&'.repeat(700),
    '😀',
    ' ',
  ];
  const hostile = fc.array(fc.constantFrom(...pieces)).map((parts) => parts.join(''));
  const property = fc.property(hostile, (text) => {
    const body = bodyOf({ message: text, actor: text }, { tenant: text, attention: { summary: text, actions: [] } });
    expect(JSON.stringify(body)).not.toMatch(/[<>]|@\w|\]\(|:\/\/|www\./);
    expect(body.text.split(/[\n\u2028]/)).toHaveLength(4);
    for (const block of body.blocks) expect(block.text.text.length).toBeLessThanOrEqual(3000);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
