import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { Shoot } from '@app/lifecycle';

/** Reused, because Buffers are collected late: a new one per Shoot piles up during a list, and the process stays large. */
const scratch = Buffer.allocUnsafeSlow(256 * 1024);

/** Compresses into a one-byte string, since the Buffer that zlib returns would keep its whole chunk alive. */
export function pack(shoot: Shoot): string {
  const json = JSON.stringify(shoot);
  const input = json.length * 3 <= scratch.length ? scratch.subarray(0, scratch.write(json)) : json;
  return deflateRawSync(input, { level: 1, memLevel: 5, chunkSize: 1024 }).toString('latin1');
}

export function unpack(packed: string): Shoot {
  return JSON.parse(inflateRawSync(Buffer.from(packed, 'latin1')).toString()) as Shoot;
}
