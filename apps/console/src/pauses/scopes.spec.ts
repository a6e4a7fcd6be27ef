import { describePause } from './scopes.js';

it.each([
  [{ clusters: 40 }, 'Force paused for all clusters'],
  [{ tenant: 'web', clusters: 1 }, 'Force paused for tenant web (1 cluster)'],
  [{ tenant: 'wbe', clusters: 0 }, 'Force paused for tenant wbe, which matches no cluster'],
  [{ policy: 'careful', clusters: 0 }, 'Force paused for policy careful, which matches no cluster'],
])('describes a pause with %j', (pause, sentence) => {
  expect(describePause({ scope: 'force', ...pause } as any)).toBe(sentence);
});
