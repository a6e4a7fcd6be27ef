import { WakeUps } from './wake-ups.js';

const to = (digest: string, deleted = false) => ({ name: 'demo', digest, deleted });

function setUp() {
  const woken: string[] = [];
  return { woken, wakeUps: new WakeUps((id, { digest }) => woken.push(`${id}:${digest}`)) };
}

it.each([
  ['nothing changed', [], { seenDigest: 'a' }, []],
  ['it ended on the last change', [to('a'), to('b')], { seenDigest: 'b' }, []],
  ['it missed the last change', [to('a'), to('b')], { seenDigest: 'a' }, ['c:b']],
  ['the Shoot went, looking as it last did', [to('a', true)], { seenDigest: 'a' }, ['c:a']],
  ['it saw the Shoot go', [to('a', true)], { seenDigest: null, state: 'deleted' }, []],
  ['a late create landed after it saw the Shoot go', [to('b')], { seenDigest: null, state: 'deleted' }, ['c:b']],
  ["the cluster was another pass's", [to('a')], null, ['c:a']],
])('wakes as needed after a pass in which %s', async (_name, changes, ending, expected) => {
  const { woken, wakeUps } = setUp();
  await wakeUps.during('c', async () => {
    for (const change of changes) wakeUps.changed('c', change);
    wakeUps.changed('other', to('x'));
    expect(woken.splice(0)).toEqual(['other:x']);
    return { ending, cluster: { state: ending?.state ?? 'deleting' } };
  });
  wakeUps.changed('c', to('later'));
  expect(woken).toEqual([...expected, 'c:later']);
});

it('loses no change to a pass that fails, or to a second pass beside it', async () => {
  const { woken, wakeUps } = setUp();
  const first = Promise.withResolvers<{ ending: null }>();
  const running = wakeUps.during('c', () => first.promise);
  wakeUps.changed('c', to('a'));
  await wakeUps.during('c', async () => ({ ending: null }));
  expect(woken).toEqual([]);
  first.reject(new Error('PostgreSQL is down'));
  await expect(running).rejects.toThrow('PostgreSQL is down');
  expect(woken).toEqual(['c:a']);
});
