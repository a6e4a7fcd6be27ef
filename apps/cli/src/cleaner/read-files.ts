import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { cleanerManifestSchema, type CleanerSpec, objectsIn, syntaxErrorsOf } from '@app/cleaner';
import { parseDocuments, validate } from '@app/contract';
import { fieldOf, type Json, type JsonObject } from '@app/lifecycle';

async function readDocuments(file: string): Promise<Json[]> {
  try {
    return parseDocuments(await (file === '-' ? buffer(process.stdin) : readFile(file)));
  } catch (cause) {
    throw new Error(`Cannot read ${file}: ${(cause as Error).message}`, { cause });
  }
}

/** The file may hold other objects too, such as the Secret of a notification. */
export async function readCleaner(file: string): Promise<CleanerSpec> {
  const cleaners = (await readDocuments(file))
    .flatMap((document) => (fieldOf(document, 'kind') === 'List' ? (fieldOf(document, 'items') ?? []) : document))
    .filter((document) => fieldOf(document, 'kind') === 'Cleaner');
  if (cleaners.length !== 1) {
    throw new Error(`${file} must hold one document of kind Cleaner, but holds ${cleaners.length || 'none'}.`);
  }
  const result = validate(cleanerManifestSchema, cleaners[0]);
  const errors = result.valid ? await syntaxErrorsOf(result.value.spec) : result.errors;
  if (result.valid && errors.length === 0) return result.value.spec;
  throw new Error(
    `${file} is not a valid Cleaner:${errors.map(({ path, message }) => `\n  ${path}: ${message}`).join('')}`,
  );
}

export async function readObjects(file: string): Promise<JsonObject[]> {
  return (await readDocuments(file)).flatMap((document, index) => {
    try {
      return objectsIn(document);
    } catch (cause) {
      throw new Error(`Cannot use document ${index + 1} of ${file}: ${(cause as Error).message}`, { cause });
    }
  });
}
