import { isUtf8 } from 'node:buffer';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { errorAt } from './document-error.js';

function textOf(bytes: Uint8Array): string {
  // A byte order mark decides. Without one, the YAML standard goes by where the first character has a zero byte.
  const text = legacyHookDecode(bytes, ['utf-16be', 'utf-16le'][bytes.subarray(0, 2).indexOf(0)]);
  const lost = text.indexOf('\uFFFD');
  if (lost >= 0 && !isUtf8(bytes)) throw errorAt(text, lost, 'it is not valid UTF-8 or UTF-16; save it as UTF-8');
  return text;
}

/** Gives text with no byte order mark, and with line feeds alone. */
export function decode(input: Uint8Array | string): string {
  const text = typeof input === 'string' ? input : textOf(input);
  return text.replace(/^\uFEFF+/, '').replace(/\r\n?/g, '\n');
}
