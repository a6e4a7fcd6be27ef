import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** One folder for each version. `npm run upgrade-fixture` writes the current one; older ones are never touched. */
export const FIXTURES = join(import.meta.dirname, '../fixtures/upgrade');

/** The script that holds a Shoot in mid-flow while the recording is made. */
export const SLOW = 'slow:3600';

/** What lies beside the dump, in release.json. */
export interface Release {
  recordedAt: string;
  /** Each migration's checksum. */
  migrations: Record<string, string>;
  project: string;
  namespaceUid: string;
  /** A stored admin token of the recorded installation, which exists nowhere else. */
  token: string;
  /** What the api said of each cluster, and the reasons of its transitions. */
  clusters: { cluster: any; history: string[] }[];
  /** The items that the api listed under each path. The recording of 0.1.0 has none. */
  lists?: Record<string, any[]>;
  shoots: any[];
}

/** Oldest first. */
export function versions() {
  return readdirSync(FIXTURES).sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
}

export function readRelease(version: string): Release {
  return JSON.parse(readFileSync(join(FIXTURES, version, 'release.json'), 'utf8'));
}

/** The recording as if it had just been made in the given namespace, so that no test depends on today's date. */
export function asOfNow(version: string, namespaceUid: string): { sql: string; release: Release } {
  const recorded = readRelease(version);
  const shiftMs = Math.floor((Date.now() - Date.parse(recorded.recordedAt)) / 1000) * 1000;
  const shifted = (_time: string, day: string, separator: string, clock: string) =>
    new Date(Date.parse(`${day}T${clock}Z`) + shiftMs).toISOString().slice(0, 19).replace('T', separator);
  const read = (file: string) =>
    readFileSync(join(FIXTURES, version, file), 'utf8')
      .replace(/(\d{4}-\d\d-\d\d)([T ])(\d\d:\d\d:\d\d)/g, shifted)
      .replaceAll(recorded.namespaceUid, namespaceUid)
      // This etcd's versions may be lower, and an observation older than the last one recorded is ignored.
      .replace(/"resourceVersion": "\d+"/g, '"resourceVersion": "1"');
  return { sql: read('dump.sql'), release: JSON.parse(read('release.json')) };
}
