// The recordings of a real Gardener, which are kept beside the checkout.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import type { Shoot } from '@app/lifecycle';

const TRACES = new URL('../../../shared/traces/', import.meta.url);

export const withRecordings = existsSync(TRACES) ? describe : describe.skip;

export type WatchEvent = { at: number; type: string; object: Shoot };

export function recordingNames(): string[] {
  return readdirSync(TRACES).flatMap((file) => /^(.*)\.jsonl\.gz$/.exec(file)?.[1] ?? []);
}

export function recording(name: string): WatchEvent[] {
  const lines = String(gunzipSync(readFileSync(new URL(`${name}.jsonl.gz`, TRACES))))
    .trim()
    .split('\n');
  return lines.map((line) => JSON.parse(line)).map((event) => ({ ...event, at: new Date(event.at).getTime() }));
}
