import { readMigrations } from '../../libs/store/src/migrations/files.js';
import { readRelease, versions } from './fixture.js';
import { unsafeStatements } from './unsafe-statements.js';

const migrations = readMigrations();

// Before a version is released, `npm run upgrade-fixture` records it anew. Afterwards, add a migration instead.
it.each(versions())('the migrations of %s are unedited, and later ones come after them', (version) => {
  const released = Object.entries(readRelease(version).migrations);
  expect(migrations.slice(0, released.length).map(({ name, checksum }) => [name, checksum])).toEqual(released);
});

it('every migration since the first release is safe while the old version runs, or says that it is breaking', () => {
  const first = readRelease(versions()[0]!).migrations;
  const later = migrations.filter(({ name, breaking }) => !(name in first) && !breaking);
  expect(later.flatMap(({ name, sql }) => unsafeStatements(sql).map((found) => `${name}: ${found}`))).toEqual([]);
});

it.each([
  ['DROP TABLE "stocks"', 'drops'],
  ['ALTER TABLE "clusters" DROP COLUMN "plan"', 'drops'],
  ['alter table clusters\n  drop plan', 'drops'],
  ['ALTER TABLE "pauses" ALTER COLUMN "since" DROP DEFAULT', 'drops'],
  ['DROP FUNCTION add_to_event_outbox CASCADE', 'drops'],
  ['ALTER TABLE "clusters" RENAME COLUMN "plan" TO "offer"', 'renames'],
  ['ALTER TABLE "clusters" ALTER COLUMN "version" SET DATA TYPE BIGINT', 'changes a type'],
  ['ALTER TABLE "clusters" ALTER COLUMN "plan" SET NOT NULL', 'requires a value'],
  ['ALTER TABLE "clusters" ADD COLUMN "cost" DECIMAL(10,2) NOT NULL', 'cannot fill'],
  [`ALTER TABLE clusters ADD a TEXT NOT NULL DEFAULT 'x', ADD b TEXT NOT NULL`, 'cannot fill'],
  ['ALTER TABLE "clusters" ADD CONSTRAINT "c" CHECK ("version" > 0)', 'may refuse'],
  ['ALTER TABLE "leaks" ADD CONSTRAINT "f" FOREIGN KEY ("cluster_id") REFERENCES "clusters"("id")', 'may refuse'],
  ['CREATE UNIQUE INDEX "i" ON "clusters"("name")', 'may refuse'],
  ['CREATE TABLE "notes" ("id" INT); CREATE INDEX "i" ON "transitions"("at")', 'blocks writes'],
  [`-- Tidy up\nUPDATE clusters SET state = 'gone'`, 'changes rows'],
  ['-- shootkeeper:safe\nDROP TABLE stocks', 'drops'],
  ['-- shootkeeper:safe Unused since 0.2.\nDROP TABLE stocks; DROP TABLE leaks', 'leaks: drops'],
])('flags %j', (sql, why) => {
  expect(unsafeStatements(sql)).toEqual([expect.stringContaining(why)]);
});

it.each([
  'ALTER TABLE "clusters" ADD COLUMN "owner" TEXT',
  `ALTER TABLE "clusters" ADD COLUMN "owner" TEXT NOT NULL DEFAULT '; DROP TABLE x'`,
  'ALTER TABLE "clusters" ALTER COLUMN "policy" DROP NOT NULL',
  'DROP INDEX "clusters_name_idx"',
  '-- DROP TABLE clusters;\nSELECT 1',
  'CREATE FUNCTION f() RETURNS void LANGUAGE sql AS $$ SELECT 1; DELETE FROM stocks; $$',
  '-- shootkeeper:safe A few rows at most.\nCREATE INDEX "i" ON "plans"("policy")',
  ...migrations.slice(0, 1).map(({ sql }) => sql),
])('lets safe case %# through', (sql) => {
  expect(unsafeStatements(sql)).toEqual([]);
});
