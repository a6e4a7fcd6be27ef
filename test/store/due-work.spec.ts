import { EARLIEST_DUE } from '../../libs/store/src/statistics/due-work.repository.js';
import { createDatabase } from '../support/index.js';

it('watches the age of due work in every table that has a due time', async () => {
  const { query } = await createDatabase();
  const tables = await query(`SELECT table_name AS name FROM information_schema.columns WHERE column_name = 'due_at'`);
  const watched = Object.values(EARLIEST_DUE)
    .join()
    .match(/(?<=FROM )\w+/g);
  expect(tables).not.toEqual([]);
  expect(watched).toEqual(expect.arrayContaining(tables.map(({ name }) => name)));
});
