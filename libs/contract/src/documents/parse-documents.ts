import type { Json } from '@app/lifecycle';
import { decode } from './decode.js';
import { NotJsonError, readJson } from './read-json.js';
import { readYaml } from './read-yaml.js';
import { assertStorable } from './storable.js';

export interface ParseOptions {
  /** Refuse text that is not JSON, although YAML could read it. */
  jsonOnly?: boolean;
  /** Refuse YAML of more tokens (keys, values, spaces and signs). A megabyte of them takes seconds to read. */
  maxYamlTokens?: number;
}

function read(text: string, { jsonOnly = false, maxYamlTokens = Infinity }: ParseOptions): Json[] {
  if (text.trim() === '') return [];
  try {
    return [readJson(text, { comments: !jsonOnly })];
  } catch (error) {
    if (jsonOnly || !(error instanceof NotJsonError)) throw error;
    return readYaml(text, maxYamlTokens);
  }
}

/**
 * Reads JSON or YAML as people save it, and gives its documents without the empty ones.
 * Throws a `DocumentError` that names the line or the path.
 */
export function parseDocuments(input: Uint8Array | string, options: ParseOptions = {}): Json[] {
  const documents = read(decode(input), options).filter((document) => document !== null);
  for (const document of documents) assertStorable(document);
  return documents;
}
