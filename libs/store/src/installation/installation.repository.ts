import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';

/** Which installation this is, and which garden it belongs to. */
@Injectable()
export class InstallationRepository {
  private cachedId?: string;

  constructor(private readonly db: Database) {}

  async id(): Promise<string> {
    return (this.cachedId ??= (await this.db.client.installation.findFirstOrThrow()).id);
  }

  /** Whether the namespace has the uid that it had when it was first seen. If not, that is kept for all to see. */
  async recognizes(namespace: string, uid: string): Promise<boolean> {
    // The write locks the row until the caller's transaction ends, and every worker's check would wait for that.
    if (await this.db.client.gardenNamespace.findFirst({ where: { name: namespace, uid, rivalUid: null } }))
      return true;
    const [{ known }] = await this.db.client.$queryRaw<[{ known: boolean }]>`
      INSERT INTO garden_namespaces AS n (name, uid) VALUES (${namespace}, ${uid})
      ON CONFLICT (name) DO UPDATE SET rival_uid = nullif(excluded.uid, n.uid)
      RETURNING n.rival_uid IS NULL AS known`;
    return known;
  }

  /** The namespaces in which a process last saw another garden. */
  async replacedNamespaces(): Promise<string[]> {
    const rows = await this.db.client.gardenNamespace.findMany({ where: { rivalUid: { not: null } } });
    return rows.map(({ name }) => name);
  }

  async uidOf(namespace: string): Promise<string | null> {
    return (await this.db.client.gardenNamespace.findUnique({ where: { name: namespace } }))?.uid ?? null;
  }

  /** From now on this is the garden, so clusters whose Shoots it does not have will be recorded as deleted. */
  async accept(name: string, uid: string): Promise<void> {
    await this.db.client.gardenNamespace.upsert({
      where: { name },
      create: { name, uid },
      update: { uid, rivalUid: null },
    });
  }
}
