import type { Json } from '@app/lifecycle';
import { Composer, type CST, type Document, isAlias, isScalar, Lexer, type Node, Parser, visit } from 'yaml';
import { LIMITS } from '../limits.js';
import { duplicateKey, errorAt, MAX_DEPTH, TOO_DEEP } from './document-error.js';

/** Text copied from a web page has no-break spaces. YAML takes them for letters, and reads `name: a` as one word. */
const FALSE_SPACE = /(^ *-?|:)[\u00a0\u2000-\u200b\u202f\u3000]/;
const RETYPE_THE_SPACE = 'it has a no-break or other special space where YAML needs a plain one; type it again';

function syntaxError(text: string, offset: number, message: string): Error {
  const [line = ''] = text.slice(text.lastIndexOf('\n', offset) + 1).split('\n', 1);
  const fence = text.search(/^```/m);
  if (fence >= 0) return errorAt(text, fence, 'it has the ``` of a Markdown code block; remove those lines');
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
 * Checks the keys, and puts each alias's node in its place. The library bounds the number of aliases but not their
 * size, and takes quadratic time both to resolve them and to find duplicate keys.
 */
function prepare(document: Document, text: string, expansion: { size: number }): void {
  const anchors = new Map<string, Node>();
  /** For each anchored node, the length of its text with its aliases expanded. */
  const sizes = new Map<unknown, number>();
  const keysOfMaps = new Map<unknown, Set<string>>();
  visit(document, {
    Node(role, node, path) {
      const [start = 0, end = 0] = node.range ?? [];
      const refusal = (reason: string): Error => errorAt(text, start, reason);
      if (isAlias(node)) {
        const source = anchors.get(node.source);
        if (!source || path.includes(source))
          throw refusal('an alias (*) has no anchor (&) that ends before it; if it is text, quote it');
        const size = sizes.get(source) ?? 0;
        if ((expansion.size += size) > LIMITS.yamlAliasBytes) throw refusal('its aliases expand to more than 1 MiB');
        for (const parent of path) if (sizes.has(parent)) sizes.set(parent, sizes.get(parent)! + size);
        return source;
      }
      if (role === 'key') {
        if (!isScalar(node)) throw refusal('a key must be text, not a list or an object');
        const [key, keys] = [String(node.value), keysOfMaps.get(path.at(-2)) ?? new Set<string>()];
        if (keys.has(key) && key !== '<<') throw refusal(duplicateKey(key));
        keysOfMaps.set(path.at(-2), keys.add(key));
      }
      if (isScalar(node) && node.type === 'PLAIN' && FALSE_SPACE.test(node.source ?? ''))
        throw refusal(RETYPE_THE_SPACE);
      if (sizes.has(node)) return visit.SKIP;
      if (!node.anchor) return undefined;
      anchors.set(node.anchor, node);
      sizes.set(node, end - start);
      return undefined;
    },
  });
}

export function readYaml(text: string, maxTokens: number): Json[] {
  // `stringKeys` keeps a key such as 1.30 as it was written.
  const options = { schema: 'core', resolveKnownTags: false, merge: true, stringKeys: true, uniqueKeys: false };
  const expansion = { size: 0 };
  return Array.from(new Composer(options).compose(tokensOf(text, maxTokens)), (document) => {
    const fault =
      document.errors.find(({ code }) => code !== 'NON_STRING_KEY') ??
      document.warnings.find(({ code }) => code === 'TAG_RESOLVE_FAILED');
    if (fault) throw syntaxError(text, fault.pos[0], fault.message);
    prepare(document, text, expansion);
    try {
      return document.toJS() as Json;
    } catch (error) {
      const reason = error instanceof RangeError ? TOO_DEEP : 'a merge key (<<) takes an object or a list of them';
      throw errorAt(text, document.range[0], reason);
    }
  });
}
