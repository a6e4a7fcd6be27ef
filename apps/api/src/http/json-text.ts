import { Header } from '@nestjs/common';

/** A `T`, already written as JSON. */
export type JsonText<T> = string & { readonly of?: T };

/** Writes an object, with one more field whose value is JSON text already, and so is neither parsed nor written again. */
export function withJsonField<T extends object, Key extends string, Value>(
  object: T,
  key: Key,
  value: JsonText<Value>,
): JsonText<T & Record<Key, Value>> {
  const open = JSON.stringify(object).slice(0, -1);
  return `${open}${open === '{' ? '' : ','}${JSON.stringify(key)}:${value}}`;
}

export function jsonArray<T>(items: JsonText<T>[]): JsonText<T[]> {
  return `[${items.join(',')}]`;
}

/** For a route that returns `JsonText`. */
export const AnswersJsonText = (): MethodDecorator => Header('content-type', 'application/json; charset=utf-8');
