import type { Json } from '@app/lifecycle';
import { duplicateKey, errorAt, MAX_DEPTH, TOO_DEEP } from './document-error.js';

function endOfString(text: string, start: number): number {
  let at = start + 1;
  while (text[at] !== '"') at += text[at] === '\\' ? 2 : 1;
  return at;
}

/** JSON.parse lets the last of two equal keys win silently. The text is known to be valid JSON. */
export function checkJsonStructure(text: string): void {
  const open: Set<string>[] = [];
  let [start, end] = [0, 0];
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') {
      start = at;
      at = end = endOfString(text, at);
    } else if (character === ':') {
      const key = JSON.parse(text.slice(start, end + 1)) as string;
      if (open.at(-1)?.has(key)) throw errorAt(text, start, duplicateKey(key));
      open.at(-1)?.add(key);
    } else if (character === '{' || character === '[') {
      if (open.push(new Set()) > MAX_DEPTH) throw errorAt(text, at, TOO_DEEP);
    } else if (character === '}' || character === ']') {
      open.pop();
    }
  }
}

export function tryJson(text: string): Json | SyntaxError {
  try {
    return JSON.parse(text) as Json;
  } catch (error) {
    return error as SyntaxError;
  }
}

function offsetOfFault(text: string, { message }: SyntaxError): number {
  const position = /at position (\d+)/.exec(message)?.[1];
  if (position !== undefined) return Number(position);
  // For an unexpected token, V8 gives no position: find the shortest start of the text that has the same fault.
  let [sound, faulty] = [0, text.length];
  while (faulty - sound > 1) {
    const middle = (sound + faulty) >>> 1;
    const result = tryJson(text.slice(0, middle));
    if (result instanceof SyntaxError && result.message.startsWith('Unexpected token')) faulty = middle;
    else sound = middle;
  }
  return sound;
}

/** Leaves out V8's quotation of the text, which may hold a secret. */
export function jsonSyntaxError(text: string, error: SyntaxError): Error {
  const cause =
    /^Unexpected token '.+?'/s.exec(error.message)?.[0] ?? error.message.replace(/( in JSON)? at position.*/s, '');
  return errorAt(text, offsetOfFault(text, error), `it is not valid JSON (${cause})`);
}
