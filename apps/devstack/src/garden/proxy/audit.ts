import { appendFileSync, renameSync, statSync } from 'node:fs';
import type { Shoot } from '../shoot.js';

export interface GardenRequest {
  user: string;
  /** get, list, watch, create, update, patch or delete. */
  verb: string;
  /** The plural, such as `shoots`. Empty for a path such as /version. */
  resource: string;
  namespace?: string;
  /** For a create, the name in the body. */
  name?: string;
  subresource?: string;
  url: string;
  contentType?: string;
  dryRun: boolean;
  body?: unknown;
}

export interface AuditEntry extends GardenRequest {
  /** When the garden took the request up, after any hook's delay. ISO 8601, with milliseconds. */
  time: string;
  /** The HTTP status, or 0 if a hook dropped the request. */
  code: number;
  /** A hook answered or dropped the request, so it changed nothing. */
  injected?: boolean;
  /** On a write to a Shoot: the stored Shoot that it met, or null if there was none. */
  before?: Shoot | null;
  /** On a write to a Shoot: what it left, or null if nothing. Equal to `before` after a refusal or a dry run. */
  after?: Shoot | null;
}

export interface AuditOptions {
  /** `counts` keeps no entries, for benchmarks. It can be changed while running. */
  mode?: 'full' | 'counts';
  /** A JSON-lines file. When it is full it becomes `<file>.1`, and memory keeps only the latest entries. */
  file?: string;
  maxFileBytes?: number;
}

const ENTRIES_BESIDE_A_FILE = 2_000;

/** Every request of shootkeeper's users, in the order in which they were answered. */
export class AuditLog {
  readonly entries: AuditEntry[] = [];
  /** Requests by verb and resource, such as `patch shoots` or `create shoots/adminkubeconfig`. */
  counts: Record<string, number> = {};
  total = 0;
  mode: 'full' | 'counts';
  private fileBytes: number;

  constructor(private readonly options: AuditOptions = {}) {
    this.mode = options.mode ?? 'full';
    this.fileBytes = options.file ? (statSync(options.file, { throwIfNoEntry: false })?.size ?? 0) : 0;
  }

  /** All requests that name this Shoot. */
  for(name: string): AuditEntry[] {
    return this.entries.filter((entry) => entry.resource === 'shoots' && entry.name === name);
  }

  /** The writes that the garden carried out, to this Shoot or to any. */
  writes(name?: string): AuditEntry[] {
    return (name === undefined ? this.entries : this.for(name)).filter(
      (entry) => isShootWrite(entry) && entry.code >= 200 && entry.code < 300 && !entry.dryRun && !entry.injected,
    );
  }

  clear(): void {
    this.entries.length = 0;
    this.counts = {};
    this.total = 0;
  }

  record(entry: AuditEntry): void {
    const kind = `${entry.verb} ${entry.resource}${entry.subresource ? `/${entry.subresource}` : ''}`;
    this.counts[kind] = (this.counts[kind] ?? 0) + 1;
    this.total++;
    if (this.mode === 'counts') return;
    this.entries.push(entry);
    if (!this.options.file) return;
    if (this.entries.length > ENTRIES_BESIDE_A_FILE) this.entries.shift();
    this.append(this.options.file, `${JSON.stringify(entry)}\n`);
  }

  private append(file: string, line: string): void {
    if (this.fileBytes > (this.options.maxFileBytes ?? 20 * 1024 ** 2)) {
      renameSync(file, `${file}.1`);
      this.fileBytes = 0;
    }
    appendFileSync(file, line);
    this.fileBytes += Buffer.byteLength(line);
  }
}

export function isShootWrite({ resource, subresource, verb }: GardenRequest): boolean {
  return resource === 'shoots' && !subresource && ['create', 'update', 'patch', 'delete'].includes(verb);
}
