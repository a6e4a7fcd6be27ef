import { isObject, type JsonObject } from '@app/lifecycle';
import { parseLabelSelector } from './label-selector.js';
import { groupOf, type Kind, type ListOptions, metadataOf, type ObjectSource, refOf } from './objects.js';

/** The objects in one document of a file: itself, or the items of a List or a plain list. Throws on anything else. */
export function objectsIn(document: unknown): JsonObject[] {
  if (Array.isArray(document)) return document.flatMap(objectsIn);
  if (document === null || document === undefined) return [];
  if (!isObject(document)) throw new Error('it is not a Kubernetes object');
  const { apiVersion, kind, name } = refOf(document);
  if (kind.endsWith('List') && 'items' in document && !name) {
    // The API server leaves the type off the items of a PodList and its like.
    const type: JsonObject = kind === 'List' ? {} : { apiVersion, kind: kind.slice(0, -'List'.length) };
    return [document.items].flat().flatMap((item) => objectsIn(isObject(item) ? { ...type, ...item } : item));
  }
  const missing = Object.entries({ apiVersion, kind, 'metadata.name': name }).find(([, value]) => !value);
  if (missing) throw new Error(`an object has no ${missing[0]}`);
  return [document];
}

/**
 * Stands in for a cluster. An object is of its group and kind in any version, and one without a namespace is in every
 * namespace. A namespace selector sees only the Namespaces among the objects.
 */
export class FileSource implements ObjectSource {
  constructor(private readonly objects: JsonObject[]) {}

  list({ group, kind }: Kind, { namespace, labelSelector = '' }: ListOptions): JsonObject[] {
    const hasLabels = parseLabelSelector(labelSelector);
    return this.objects.filter((object) => {
      const ref = refOf(object);
      const labels = metadataOf(object, 'labels');
      const implied = ref.kind === 'Namespace' && { 'kubernetes.io/metadata.name': ref.name };
      return (
        groupOf(object) === group &&
        ref.kind === kind &&
        (!namespace || !ref.namespace || ref.namespace === namespace) &&
        hasLabels({ ...implied, ...(isObject(labels) && labels) })
      );
    });
  }
}
