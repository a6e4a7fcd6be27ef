import { glob, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { isObject, parseDocuments } from '@app/contract/documents';
import { Refusal } from '../errors.js';

export interface SourceDocument {
  /** Where it is, for messages. */
  source: string;
  body: Record<string, unknown>;
}

const MAX_FILE_MIB = 16;

/** Reads files, folders and, for `-`, standard input. A list stands for its items. Finding nothing is an error. */
export async function readDocuments(paths: string[]): Promise<SourceDocument[]> {
  const documents: SourceDocument[] = [];
  for (const path of new Set(paths)) {
    for (const file of await filesAt(path)) documents.push(...(await documentsIn(file)));
  }
  if (documents.length > 0) return documents;
  throw new Refusal(
    `Found no document in ${paths.map(nameOf).join(', ')}. Folders are read for .yaml, .yml and .json.`,
  );
}

const nameOf = (path: string): string => (path === '-' ? 'standard input' : path);

/** Hidden files are left out: an editor's, and the second copies in a mounted ConfigMap. */
async function filesAt(path: string): Promise<string[]> {
  if (path === '-' || !(await stat(path).catch(() => null))?.isDirectory()) return [path];
  const names = await Array.fromAsync(glob('**/*', { cwd: path }));
  return names
    .filter((name) => /\.(ya?ml|json)$/i.test(name))
    .sort()
    .map((name) => join(path, name));
}

async function documentsIn(file: string): Promise<SourceDocument[]> {
  const values = (await parseFile(file)).flatMap(itemsOf);
  return values.map((body, index) => {
    const source = values.length > 1 ? `${nameOf(file)}, document ${index + 1}` : nameOf(file);
    if (isObject(body)) return { source, body };
    throw new Refusal(`${source}: it must be an object with fields, such as "name: web".`);
  });
}

/** The documents of one file, or of standard input for `-`. */
export async function parseFile(file: string, maxMiB = MAX_FILE_MIB): Promise<unknown[]> {
  try {
    const bytes = await (file === '-' ? buffer(process.stdin) : readFile(file));
    if (bytes.length > maxMiB * 2 ** 20) throw new Error(`it is larger than ${maxMiB} MiB`);
    return parseDocuments(bytes);
  } catch (error) {
    throw new Refusal(`Cannot read ${nameOf(file)}: ${(error as Error).message}`);
  }
}

export function itemsOf(value: unknown): unknown[] {
  const items = isObject(value) && value.kind === 'List' ? value.items : value;
  return Array.isArray(items) ? items : [value];
}
