import { checkSchema, migrate } from '@app/store';
import { toMigration } from '../../libs/store/src/migrations/files.js';
import { missingSql, readSchemaFiles } from '../../scripts/schema-drift.mjs';
import { createDatabase, createEmptyDatabase, freePort } from '../support/index.js';

const first = toMigration('1_first', 'CREATE TABLE a (id int);\nINSERT INTO a VALUES (1);\n');
const second = toMigration('2_second', 'DO $$ BEGIN INSERT INTO a VALUES (2); END $$;');

describe('the Prisma schema', () => {
  it('agrees with the migrations, by a check that notices a change on either side', async () => {
    const { url, query } = await createDatabase();
    expect(await missingSql(url)).toBeNull();

    const extra = { path: 'extra.prisma', content: 'model Extra {\n  id Int @id\n}\n' };
    expect(await missingSql(url, [...readSchemaFiles(), extra])).toContain('CREATE TABLE "Extra"');
    await query('ALTER TABLE webhooks DROP COLUMN url');
    expect(await missingSql(url)).toMatch(/ADD COLUMN\s+"url"/);
  });
});

describe('migrate', () => {
  it.concurrent('applies each migration once, however many processes run it', async () => {
    const { url, query } = await createEmptyDatabase();
    const runs = await Promise.all([1, 2, 3].map(() => migrate(url, [first, second])));
    expect(runs.flat()).toEqual(['1_first', '2_second']);
    expect(await query('SELECT id FROM a ORDER BY id')).toEqual([{ id: 1 }, { id: 2 }]);
  });

  it.concurrent('leaves nothing of a migration that fails, and goes on once it is mended', async () => {
    const { url, query } = await createEmptyDatabase();
    const broken = toMigration('2_second', 'INSERT INTO a VALUES (9); SELECT nonsense;');
    await expect(migrate(url, [first, broken])).rejects.toThrow(/2_second failed.*nonsense/);
    expect(await migrate(url, [first, second])).toEqual(['2_second']);
    expect(await query('SELECT id FROM a ORDER BY id')).toEqual([{ id: 1 }, { id: 2 }]);
  });

  it.concurrent('refuses an edited migration, but not other line endings', async () => {
    const { url } = await createEmptyDatabase();
    await migrate(url, [first]);
    await expect(migrate(url, [toMigration('1_first', 'SELECT 1'), second])).rejects.toThrow('1_first was edited');
    const savedOnWindows = toMigration('1_first', `\uFEFF${first.sql.replaceAll('\n', '\r\n')}`);
    expect(await migrate(url, [savedOnWindows, second])).toEqual(['2_second']);
  });

  it.concurrent('names the setting, and not the password, when it cannot connect', async () => {
    const error = await migrate(`postgresql://sk:hunter2@127.0.0.1:${await freePort()}/sk`).catch((e) => e);
    expect(error.message).toMatch(/ECONNREFUSED.*DATABASE_URL/);
    expect(error.message).not.toContain('hunter2');
  });
});

describe('checkSchema', () => {
  it.concurrent('refuses an older schema, and a newer one only if it is marked as breaking', async () => {
    const { url, query } = await createEmptyDatabase();
    await expect(checkSchema(url, [first])).rejects.toThrow(/1_first.*shootkeeper migrate/);
    expect(await query(`SELECT FROM pg_tables WHERE schemaname = 'public'`)).toEqual([]);

    await migrate(url, [first, second]);
    await checkSchema(url, [first]);

    const breaking = toMigration('3_drop', '-- shootkeeper:breaking\nDROP TABLE a;');
    await migrate(url, [first, second, breaking]);
    await expect(checkSchema(url, [first, second])).rejects.toThrow('3_drop, which needs a newer version');
    await checkSchema(url, [first, second, breaking]);
  });
});
