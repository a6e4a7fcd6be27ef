import { csvRecord } from './csv.js';

it.each([
  ['=1+1', `"'=1+1"`],
  ['+1', `"'+1"`],
  ['-1', `"'-1"`],
  ['@SUM(A1)', `"'@SUM(A1)"`],
  ['＝1+1', `"'＝1+1"`],
  [' =1+1', `"' =1+1"`],
  ['a;=1+1', `"a;'=1+1"`],
  ['a\n=1+1', `"a\n'=1+1"`],
  ['team-a, "größer"', '"team-a, ""größer"""'],
  [{ a: '=1' }, '"{""a"":""=1""}"'],
  [null, ''],
])('writes %j as text', (value, cell) => {
  expect(csvRecord([value, 'next'])).toBe(`${cell},"next"\r\n`);
});
