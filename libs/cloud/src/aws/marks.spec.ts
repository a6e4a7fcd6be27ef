import { ownershipByTags } from './marks.js';

it.each<[Record<string, string>, string | null]>([
  [{ web: 'owned' }, 'owned'],
  [{ web: '1' }, 'owned'],
  [{ web: 'shared' }, 'shared'],
  [{ web: '' }, 'shared'],
  [{ 'web-1': 'owned' }, null],
  [{ web: 'owned', db: 'owned' }, 'shared'],
  [{ web: 'shared', db: 'owned' }, 'shared'],
  [{ web: 'owned', db: 'shared' }, 'owned'],
])('for the cluster web, the tags %j mean %s', (tags, ownership) => {
  const list = Object.entries(tags).map(([name, Value]) => ({ Key: `kubernetes.io/cluster/${name}`, Value }));
  expect(ownershipByTags(list, 'web')).toBe(ownership);
});
