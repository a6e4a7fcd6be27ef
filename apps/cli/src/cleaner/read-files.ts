import { cleanerManifestSchema, type CleanerSpec, objectsIn, syntaxErrorsOf } from '@app/cleaner';
import { validate } from '@app/contract';
import { isObject } from '@app/contract/documents';
import type { JsonObject } from '@app/lifecycle';
import { itemsOf, parseFile } from '../resources/documents.js';

/** The file may hold other objects too, such as the Secret of a notification. */
export async function readCleaner(file: string): Promise<CleanerSpec> {
  const cleaners = (await parseFile(file)).flatMap(itemsOf).filter((each) => isObject(each) && each.kind === 'Cleaner');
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

/** A dump of a large cluster's pods may be of any size. */
export async function readObjects(file: string): Promise<JsonObject[]> {
  return (await parseFile(file, Infinity)).flatMap((document, index) => {
    try {
      return objectsIn(document);
    } catch (cause) {
      throw new Error(`Cannot use document ${index + 1} of ${file}: ${(cause as Error).message}`, { cause });
    }
  });
}
