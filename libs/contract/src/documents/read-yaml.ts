import type { Json, JsonObject } from '@app/lifecycle';
import {
  Composer,
  type CST,
  isAlias,
  isMap,
  isScalar,
  isSeq,
  Lexer,
  type ParsedNode,
  Parser,
  type YAMLMap,
} from 'yaml';
import { duplicateKey, errorAt, MAX_DEPTH, TOO_DEEP } from './document-error.js';
import { isObject } from './is-object.js';

/** How many values and characters aliases may add to the whole text. */
const MAX_EXPANSION = 1024 * 1024;

/** Text copied from a web page has no-break spaces. YAML takes them for letters, and reads `name: a` as one word. */
const FALSE_SPACE = /(^ *-?|:)[\u00a0\u2000-\u200b\u202f\u3000]/;
const RETYPE_THE_SPACE = 'it has a no-break or other special space where YAML needs a plain one; type it again';

function syntaxError(text: string, offset: number, message: string): Error {
  const [line = ''] = text.slice(text.lastIndexOf('\n', offset) + 1).split('\n', 1);
  if (line.startsWith('```'))
    return errorAt(text, offset, 'it has the ``` of a Markdown code block; remove those lines');
  const reason = FALSE_SPACE.test(line) ? RETYPE_THE_SPACE : `it is not valid YAML (${message.slice(0, 200)})`;
  return errorAt(text, offset, reason);
}

/** Feeds the parser by hand, to stop at deep nesting before time or stack is spent on it. */
function* tokensOf(text: string, maxTokens: number): Generator<CST.Token> {
  const parser = new Parser();
  let count = 0;
  for (const lexeme of new Lexer().lex(text)) {
    if (++count > maxTokens)
      throw errorAt(text, parser.offset, `it has more than ${maxTokens} YAML tokens; send it as JSON`);
    for (const token of parser.next(lexeme)) {
      if (token.type === 'error') throw syntaxError(text, token.offset, token.message);
      yield token;
    }
    if (parser.stack.length > MAX_DEPTH + 2) throw errorAt(text, parser.offset, TOO_DEEP);
  }
  yield* parser.end();
}

/**
 * Turns nodes into JSON. The library's own conversion bounds the number of aliases but not their size, and its check
 * for duplicate keys takes quadratic time.
 */
class Converter {
  private readonly anchors = new Map<string, { value: Json; size: number }>();
  private size = 0;
  private expansion = 0;

  constructor(private readonly text: string) {}

  document(contents: ParsedNode | null): Json {
    this.anchors.clear();
    return this.convert(contents);
  }

  private convert(node: ParsedNode | null): Json {
    if (node === null) return null;
    if (isAlias(node)) return this.expand(node, node.source);
    const before = this.size++;
    const value = this.valueOf(node);
    if (node.anchor) this.anchors.set(node.anchor, { value, size: this.size - before });
    return value;
  }

  private expand(node: ParsedNode, name: string): Json {
    const anchor = this.anchors.get(name);
    if (!anchor) throw this.error(node, 'an alias (*) has no anchor (&) that ends before it; if it is text, quote it');
    this.size += anchor.size;
    this.expansion += anchor.size;
    if (this.expansion > MAX_EXPANSION) throw this.error(node, 'its aliases expand to more than 1 MiB');
    return anchor.value;
  }

  private valueOf(node: ParsedNode): Json {
    if (isMap(node)) return this.objectOf(node);
    if (isSeq(node)) return node.items.map((item) => this.convert(item));
    if (isScalar(node) && node.type === 'PLAIN' && FALSE_SPACE.test(node.source))
      throw this.error(node, RETYPE_THE_SPACE);
    const value = (isScalar(node) ? node.value : null) as Json;
    if (typeof value === 'string') this.size += value.length;
    return value;
  }

  private objectOf(map: YAMLMap.Parsed): JsonObject {
    const own = new Map<string, Json>();
    const merged: JsonObject[] = [];
    for (const pair of map.items) {
      const key = this.convert(pair.key);
      const value = this.convert(pair.value);
      if (typeof key === 'object' && key !== null)
        throw this.error(pair.key, 'a key must be text, not a list or an object');
      // The source keeps a key such as 1.30 as it was written.
      const name = typeof key !== 'string' && isScalar(pair.key) ? pair.key.source : String(key);
      if (name === '<<' && isScalar(pair.key) && pair.key.type === 'PLAIN') {
        const sources = Array.isArray(value) ? value : [value];
        if (!sources.every(isObject)) throw this.error(pair.key, 'a merge key (<<) takes an object or a list of them');
        for (const source of sources) merged.push(source);
      } else if (own.has(name)) throw this.error(pair.key, duplicateKey(name));
      else own.set(name, value);
    }
    return Object.fromEntries([...merged.reverse().flatMap((source) => Object.entries(source)), ...own]);
  }

  private error(node: ParsedNode, reason: string): Error {
    return errorAt(this.text, node.range[0], reason);
  }
}

export function readYaml(text: string, maxTokens: number): Json[] {
  const composer = new Composer({ schema: 'core', resolveKnownTags: false, merge: false, uniqueKeys: false });
  const converter = new Converter(text);
  const documents: Json[] = [];
  for (const { errors, warnings, contents } of composer.compose(tokensOf(text, maxTokens))) {
    const fault = errors[0] ?? warnings.find(({ code }) => code === 'TAG_RESOLVE_FAILED');
    if (fault) throw syntaxError(text, fault.pos[0], fault.message);
    documents.push(converter.document(contents));
  }
  return documents;
}
