import { DocumentError, errorAt } from './document-error.js';

/** Windows PowerShell saves UTF-16. Without a byte order mark, the zero byte of a first ASCII character gives it away. */
function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return 'utf-16be';
  return 'utf-8';
}

function textOf(bytes: Uint8Array): string {
  const encoding = encodingOf(bytes);
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    const reason = `it is not valid ${encoding.toUpperCase()}; save it as UTF-8`;
    const lossy = new TextDecoder(encoding).decode(bytes);
    throw lossy.includes('\uFFFD') ? errorAt(lossy, lossy.indexOf('\uFFFD'), reason) : new DocumentError(reason);
  }
}

/** Gives text with no byte order mark, and with line feeds alone. */
export function decode(input: Uint8Array | string): string {
  const text = typeof input === 'string' ? input : textOf(input);
  return text.replace(/^\uFEFF+/, '').replace(/\r\n?/g, '\n');
}
