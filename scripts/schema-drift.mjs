// Compares a database with the Prisma schema. It uses Prisma's wasm engine, which needs no download; that API is
// internal, so the prisma packages are pinned to exact versions.
import { globSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { PrismaPg } from '@prisma/adapter-pg';
import { bindMigrationAwareSqlAdapterFactory, ColumnTypeEnum } from '@prisma/driver-adapter-utils';
import * as glue from '@prisma/schema-engine-wasm/schema_engine_bg';
import pg from 'pg';

const CHAR_OID = 18;
const TEXT_OID = 25;
let engineLoaded;

export function readSchemaFiles(folder = join(import.meta.dirname, '../prisma')) {
  return globSync('**/*.prisma', { cwd: folder })
    .sort()
    .map((path) => ({ path, content: readFileSync(join(folder, path), 'utf8') }));
}

/** The SQL that would make the database match the schema, or null. It ignores CHECKs, triggers and partial indexes. */
export async function missingSql(databaseUrl, files = readSchemaFiles()) {
  await (engineLoaded ??= loadEngine());
  const pool = new pg.Pool({ connectionString: databaseUrl, max: 1 });
  try {
    const datamodels = files.map(({ path, content }) => [path, content]);
    const engine = await glue.SchemaEngine.new({ datamodels }, () => {}, await adapterFor(pool));
    const { exitCode, stdout } = await engine.diff({
      from: { tag: 'schemaDatasource', files, configDir: '.' },
      to: { tag: 'schemaDatamodel', files },
      script: true,
      exitCode: true,
      filters: { externalTables: [], externalEnums: [] },
    });
    return exitCode === 0 ? null : stdout;
  } finally {
    await pool.end();
  }
}

async function loadEngine() {
  globalThis.PRISMA_WASM_PANIC_REGISTRY = { set_message: console.error };
  const folder = dirname(createRequire(import.meta.url).resolve('@prisma/schema-engine-wasm/schema_engine_bg'));
  const bytes = readFileSync(join(folder, 'schema_engine_bg.wasm'));
  const { instance } = await WebAssembly.instantiate(bytes, { './schema_engine_bg.js': glue });
  glue.__wbg_set_wasm(instance.exports);
  instance.exports.__wbindgen_start();
}

/** The adapter cannot read the catalog's type "char", so it gets such columns as text and the engine as characters. */
async function adapterFor(pool) {
  let isChar = [];
  const query = pool.query.bind(pool);
  pool.query = async (...args) => {
    const result = await query(...args);
    isChar = result.fields.map((field) => field.dataTypeID === CHAR_OID);
    result.fields.filter((_, index) => isChar[index]).forEach((field) => (field.dataTypeID = TEXT_OID));
    return result;
  };

  const factory = new PrismaPg(pool);
  const adapter = await factory.connect();
  const queryRaw = adapter.queryRaw.bind(adapter);
  adapter.queryRaw = async (sql) => {
    const result = await queryRaw(sql);
    const columnTypes = result.columnTypes.map((type, index) => (isChar[index] ? ColumnTypeEnum.Character : type));
    return { ...result, columnTypes };
  };
  factory.connect = async () => adapter;
  return bindMigrationAwareSqlAdapterFactory(factory);
}
