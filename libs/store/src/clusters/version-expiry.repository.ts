import type { Time } from '@app/lifecycle';
import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';

/** The running clusters of one namespace that have the same profile, the same versions and the same stored expiry. */
export interface VersionGroup {
  namespace: string;
  /** A `RunningVersions`, as JSON. */
  runningVersions: string;
  versionExpiresAt: Date | null;
}

@Injectable()
export class VersionExpiryRepository {
  constructor(private readonly db: Database) {}

  async groups(): Promise<VersionGroup[]> {
    const groups = await this.db.client.cluster.groupBy({
      by: ['namespace', 'runningVersions', 'versionExpiresAt'],
      where: { runningVersions: { not: null } },
    });
    return groups as VersionGroup[];
  }

  /** Raises each row's version, so that no pass writes the old time back. A row that is busy is left for next time. */
  async move({ namespace, runningVersions }: VersionGroup, expiresAt: Time | null): Promise<void> {
    await this.db.client.$executeRaw`
      UPDATE clusters SET version_expires_at = ${expiresAt}::timestamptz, version = version + 1, due_at = now()
      WHERE id IN (
        SELECT id FROM clusters WHERE namespace = ${namespace} AND running_versions = ${runningVersions}
          AND version_expires_at IS DISTINCT FROM ${expiresAt}::timestamptz
        FOR NO KEY UPDATE SKIP LOCKED)`;
  }
}
