import { fieldOf, type JsonObject } from '@app/lifecycle';
import { metadataOf, type ObjectSource, refOf, textOf } from './objects.js';

/** Finds the Events about an object, with one list for each namespace however many objects are in it. */
export class EventIndex {
  private readonly namespaces = new Map<string, Map<string, JsonObject[]>>();

  constructor(private readonly source: ObjectSource) {}

  /** Newest first, in the shape that k8s-cleaner gives them. An object outside any namespace has none. */
  async about(object: JsonObject): Promise<JsonObject[]> {
    const { kind, namespace, name } = refOf(object);
    if (!namespace) return [];
    const uid = metadataOf(object, 'uid');
    const index = this.namespaces.get(namespace) ?? (await this.load(namespace));
    return (index.get(`${kind}/${name}`) ?? [])
      .filter((event) => !uid || fieldOf(event.involvedObject, 'uid') === uid)
      .map((event) => ({
        reason: textOf(event.reason),
        message: textOf(event.message),
        type: textOf(event.type),
        count: event.count ?? 0,
        lastTimestamp: textOf(event.eventTime ?? event.lastTimestamp ?? '0001-01-01T00:00:00Z').replace(/\.\d+/, ''),
      }))
      .sort((a, b) => b.lastTimestamp.localeCompare(a.lastTimestamp));
  }

  private async load(namespace: string): Promise<Map<string, JsonObject[]>> {
    const events = await Array.fromAsync(this.source.list({ group: '', version: 'v1', kind: 'Event' }, { namespace }));
    const index = Map.groupBy(events, ({ involvedObject }) =>
      ['kind', 'name'].map((field) => textOf(fieldOf(involvedObject, field))).join('/'),
    );
    this.namespaces.set(namespace, index);
    return index;
  }
}
