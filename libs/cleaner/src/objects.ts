import { fieldOf, type Json, type JsonObject } from '@app/lifecycle';

export interface Kind {
  group: string;
  version: string;
  kind: string;
}

export interface ListOptions {
  namespace?: string;
  labelSelector?: string;
}

export interface DeleteOptions {
  gracePeriodSeconds?: number;
  propagationPolicy?: 'Orphan' | 'Background' | 'Foreground';
}

/** Where a Cleaner finds its objects. A kind that is not served there has none. */
export interface ObjectSource {
  list(kind: Kind, options: ListOptions): AsyncIterable<JsonObject> | Iterable<JsonObject>;
}

/** Where a Cleaner acts. Writes are bound to the uid of the object given. */
export interface ObjectTarget {
  get(object: JsonObject): Promise<JsonObject | null>;
  delete(object: JsonObject, options: DeleteOptions): Promise<'deleted' | 'gone'>;
  update(object: JsonObject): Promise<unknown>;
}

export interface ObjectRef {
  apiVersion: string;
  kind: string;
  /** Empty for an object that has none. */
  namespace: string;
  name: string;
}

export function textOf(value: Json | undefined): string {
  return value === undefined || typeof value === 'object' ? '' : String(value);
}

export function metadataOf(object: JsonObject, field: string): Json | undefined {
  return fieldOf(object.metadata, field);
}

export function refOf(object: JsonObject): ObjectRef {
  return {
    apiVersion: textOf(object.apiVersion),
    kind: textOf(object.kind),
    namespace: textOf(metadataOf(object, 'namespace')),
    name: textOf(metadataOf(object, 'name')),
  };
}

export function groupOf(object: JsonObject): string {
  return textOf(object.apiVersion).replace(/\/?[^/]*$/, '');
}

/** The same for one object in any version of its API. */
export function keyOf(object: JsonObject): string {
  const { kind, namespace, name } = refOf(object);
  return [groupOf(object), kind, namespace, name].join('/');
}

export function describe(object: JsonObject): string {
  const { kind, namespace, name } = refOf(object);
  return `${kind} ${namespace ? `${namespace}/` : ''}${name}`;
}

export function isBeingDeleted(object: JsonObject): boolean {
  return Boolean(metadataOf(object, 'deletionTimestamp'));
}
