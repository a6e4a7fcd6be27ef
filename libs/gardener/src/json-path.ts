import { fieldOf, isObject, type Json, type JsonObject, objectsIn } from '@app/lifecycle';

/** Readers for what a server sent. A part that is missing, or has another type, reads as nothing. */
export function valueAt(root: Json | undefined, ...path: string[]): Json | undefined {
  return path.reduce(fieldOf, root);
}

export function textAt(root: Json | undefined, ...path: string[]): string | undefined {
  const value = valueAt(root, ...path);
  return typeof value === 'string' && value !== '' ? value : undefined;
}

export function objectAt(root: Json | undefined, ...path: string[]): JsonObject | undefined {
  const value = valueAt(root, ...path);
  return isObject(value) ? value : undefined;
}

export function objectsAt(root: Json | undefined, ...path: string[]): JsonObject[] {
  return objectsIn(valueAt(root, ...path));
}

export function textsAt(root: Json | undefined, ...path: string[]): string[] {
  const value = valueAt(root, ...path);
  return Array.isArray(value) ? value.filter((item) => typeof item === 'string') : [];
}

/** Drops the parser's error, which quotes the text. */
export function parseObject(text: string): JsonObject | undefined {
  try {
    return objectAt(JSON.parse(text) as Json);
  } catch {
    return undefined;
  }
}
