import type { Json } from '@app/lifecycle';
import { printParseErrorCode, stripComments, visit } from 'jsonc-parser';
import { DocumentError, duplicateKey, errorAt, MAX_DEPTH, TOO_DEEP } from './document-error.js';

/** The text has the syntax of something else, which may be YAML. */
export class NotJsonError extends DocumentError {}

/** JSON.parse alone gives no line, quotes the text in its errors, and lets the last of two equal keys win silently. */
export function readJson(text: string, { comments }: { comments: boolean }): Json {
  const open: Set<string>[] = [];
  const begin = (offset: number): void => {
    if (open.push(new Set()) > MAX_DEPTH) throw errorAt(text, offset, TOO_DEEP);
  };
  const end = (): void => void open.pop();
  visit(
    text,
    {
      ...{ onObjectBegin: begin, onArrayBegin: begin, onObjectEnd: end, onArrayEnd: end },
      onObjectProperty(key, offset) {
        if (open.at(-1)?.has(key)) throw errorAt(text, offset, duplicateKey(key));
        open.at(-1)?.add(key);
      },
      onError(code, _offset, _length, line) {
        const cause = printParseErrorCode(code).replace(/\B(?=[A-Z])/g, ' ');
        throw new NotJsonError(`it is not valid JSON (${cause.toLowerCase()})`, { line: line + 1 });
      },
    },
    { disallowComments: !comments },
  );
  return JSON.parse(comments ? stripComments(text) : text) as Json;
}
