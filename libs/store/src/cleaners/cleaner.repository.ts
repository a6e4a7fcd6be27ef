import { BUILT_IN_CLEANERS, type CleanerManifest, type Occurrences } from '@app/cleaner';
import { type JsonObject, sameJson } from '@app/lifecycle';
import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';
import { lockName } from '../rules/lock-name.js';

export interface StoredCleaner {
  name: string;
  position: number;
  revision: number;
  builtIn: boolean;
  manifest: CleanerManifest;
}

type Row = Omit<StoredCleaner, 'builtIn' | 'manifest'> & { manifest: unknown };

function toCleaner({ name, position, revision, manifest }: Row): StoredCleaner {
  const builtIn = manifest === null;
  return { name, position, revision, builtIn, manifest: (manifest ?? BUILT_IN_CLEANERS.get(name)) as CleanerManifest };
}

@Injectable()
export class CleanerRepository {
  constructor(private readonly db: Database) {}

  async find(name: string): Promise<StoredCleaner | null> {
    const row = await this.db.client.cleaner.findUnique({ where: { name } });
    return row && toCleaner(row);
  }

  /** Until the caller's transaction ends, nobody else can change the Cleaner. */
  async lock(name: string): Promise<StoredCleaner | null> {
    await lockName(this.db, 'cleaner', name);
    return this.find(name);
  }

  async list(afterPosition: number, take: number): Promise<StoredCleaner[]> {
    const where = { position: { gt: afterPosition } };
    return (await this.db.client.cleaner.findMany({ where, orderBy: { position: 'asc' }, take })).map(toCleaner);
  }

  /** The names that no Cleaner has. In a transaction, the others cannot be deleted until it ends. */
  async missing(names: string[]): Promise<string[]> {
    const found = await this.db.client.$queryRaw<{ name: string }[]>`
      SELECT name FROM cleaners WHERE name = ANY(${names}::text[]) FOR KEY SHARE`;
    return [...new Set(names).difference(new Set(found.map(({ name }) => name)))];
  }

  /** A changed spec starts its occurrence counts again. Only a changed schedule moves the next run. */
  put(name: string, manifest: CleanerManifest, firstRunAt: Date | null): Promise<void> {
    return this.db.transaction(async () => {
      const before = (await this.find(name))?.manifest.spec;
      const stored = { manifest: manifest as JsonObject };
      const isChanged = !sameJson(before, manifest.spec);
      await this.db.client.cleaner.upsert({
        where: { name },
        create: { name, ...stored, nextRunAt: firstRunAt },
        update: {
          ...stored,
          revision: { increment: isChanged ? 1 : 0 },
          ...(before?.schedule !== manifest.spec.schedule && { nextRunAt: firstRunAt }),
        },
      });
      if (isChanged) await this.db.client.cleanerOccurrences.deleteMany({ where: { cleanerName: name } });
    });
  }

  /** Deletes it unless policies name it, and gives those policies. */
  removeUnlessUsed(name: string): Promise<string[]> {
    return this.db.transaction(async () => {
      // Waits for a policy that is being stored with this name in it.
      await this.db.client.$executeRaw`SELECT FROM cleaners WHERE name = ${name} FOR UPDATE`;
      const OR = ['unblock', 'housekeeping'].map((list) => ({ rules: { path: [list], array_contains: [name] } }));
      const users = await this.db.client.policy.findMany({
        where: { OR },
        orderBy: { name: 'asc' },
        select: { name: true },
      });
      if (users.length === 0) await this.db.client.cleaner.deleteMany({ where: { name } });
      return users.map((policy) => policy.name);
    });
  }

  /** One Cleaner whose schedule has come due and that no other worker is busy with. It stays locked for the transaction. */
  async lockNextDue(): Promise<(StoredCleaner & { dueAt: Date }) | null> {
    const [row] = await this.db.client.$queryRaw<(Row & { dueAt: Date })[]>`
      SELECT name, position, revision, manifest, next_run_at AS "dueAt" FROM cleaners
      WHERE next_run_at <= now() ORDER BY next_run_at LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED`;
    return row ? { ...toCleaner(row), dueAt: row.dueAt } : null;
  }

  async setNextRun(name: string, nextRunAt: Date | null): Promise<void> {
    await this.db.client.cleaner.update({ where: { name }, data: { nextRunAt }, select: { name: true } });
  }

  async occurrences(cleanerName: string, clusterId: string): Promise<Occurrences> {
    const where = { cleanerName_clusterId: { cleanerName, clusterId } };
    return ((await this.db.client.cleanerOccurrences.findUnique({ where }))?.counts ?? {}) as Occurrences;
  }

  /** Does nothing if the Cleaner has been changed or deleted since it was read. */
  async saveOccurrences({ name, revision }: StoredCleaner, clusterId: string, counts: Occurrences): Promise<void> {
    await this.db.client.$executeRaw`
      INSERT INTO cleaner_occurrences (cleaner, cluster_id, counts)
      SELECT name, ${clusterId}::uuid, ${JSON.stringify(counts)}::jsonb FROM cleaners
      WHERE name = ${name} AND revision = ${revision} FOR SHARE
      ON CONFLICT (cleaner, cluster_id) DO UPDATE SET counts = excluded.counts`;
  }
}
