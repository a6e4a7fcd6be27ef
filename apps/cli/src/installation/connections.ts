import { type GardenSettings, loadMigrateSettings } from '@app/config';
import { LIMITS } from '@app/contract';
import { type Garden, gardenOf } from '@app/gardener';
import type { Cluster } from '@app/lifecycle';
import { checkSchema, ClusterSearch, Database, type ListPosition } from '@app/store';

export async function withGarden<T>(settings: GardenSettings, work: (garden: Garden) => Promise<T>): Promise<T> {
  const garden = gardenOf(settings);
  try {
    return await work(garden);
  } finally {
    garden.close();
  }
}

/** The database at DATABASE_URL, if this version can use it. */
export async function withDatabase<T>(work: (db: Database) => Promise<T>): Promise<T> {
  const { databaseUrl } = loadMigrateSettings(process.env);
  await checkSchema(databaseUrl);
  const db = new Database(databaseUrl);
  try {
    return await work(db);
  } finally {
    await db.close();
  }
}

export async function* liveClusters(db: Database, namespace?: string): AsyncGenerator<Cluster> {
  const search = new ClusterSearch(db);
  let after: ListPosition | undefined = { seq: 0n };
  while (after !== undefined) {
    const page = await search.clusters({ namespace }, { after, take: 500, maxBytes: LIMITS.pageBytes });
    yield* page.map(({ cluster, specJson }) => ({ ...cluster, spec: JSON.parse(specJson) as Cluster['spec'] }));
    after = page.at(-1);
  }
}
