import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { Shoot } from '@app/lifecycle';

/** Reused, because Buffers are collected late: a new one per Shoot piles up during a list, and the process stays large. */
const scratch = Buffer.allocUnsafeSlow(256 * 1024);

/** Compresses into a one-byte string, since the Buffer that zlib returns would keep its whole chunk alive. */
function compress(json: string): string {
  const input = json.length * 3 <= scratch.length ? scratch.subarray(0, scratch.write(json)) : json;
  return deflateRawSync(input, { level: 1, memLevel: 5, chunkSize: 1024 }).toString('latin1');
}

/** A Shoot as text, which takes far less memory than its objects. */
export class PackedShoot {
  private text: string;
  private isCompressed = false;

  constructor(shoot: Shoot) {
    this.text = JSON.stringify(shoot);
  }

  get length(): number {
    return this.text.length;
  }

  compress(): void {
    if (!this.isCompressed) this.text = compress(this.text);
    this.isCompressed = true;
  }

  unpack(): Shoot {
    const json = this.isCompressed ? inflateRawSync(Buffer.from(this.text, 'latin1')).toString() : this.text;
    return JSON.parse(json) as Shoot;
  }
}
