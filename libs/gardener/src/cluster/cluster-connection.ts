import type { JsonObject } from '@app/lifecycle';
import type { Page } from '../connection/api-client.js';
import { FIELD_MANAGER, notSent, type Call, type Target } from '../connection/call.js';
import { GardenError, nullIfNotFound } from '../garden-error.js';
import { textAt } from '../json-path.js';
import type { ClusterClient } from './cluster-client.js';
import { apiVersionOf, Discovery, typeOf, type GroupVersionKind } from './discovery.js';

export interface ListOptions {
  /** All namespaces unless set. Ignored for a kind that has none. */
  namespace?: string;
  labelSelector?: string;
  fieldSelector?: string;
  /** Lets the server leave out everything else, which makes a large list much cheaper. */
  metadataOnly?: boolean;
}

export interface DeleteOptions {
  gracePeriodSeconds?: number;
  propagationPolicy?: string;
}

const PAGE_SIZE = { whole: 100, metadata: 500 };
const METADATA_ONLY = 'application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1,application/json';

/** The API server of one managed cluster. Objects go in and out as they are, with no field dropped. */
export class ClusterConnection {
  private readonly discovery: Discovery;

  /** `cluster` names it in errors. */
  constructor(
    private readonly client: ClusterClient,
    private readonly cluster: string,
    private readonly onClose: () => void = () => {},
  ) {
    this.discovery = new Discovery(client, cluster);
  }

  /** Reads a page at a time. A kind that the cluster does not have yields nothing. */
  async *list(type: GroupVersionKind, options: ListOptions = {}): AsyncIterable<JsonObject> {
    const { namespace, labelSelector, fieldSelector, metadataOnly } = options;
    const maxItems = metadataOnly ? PAGE_SIZE.metadata : PAGE_SIZE.whole;
    let page = null as Page | null;
    do {
      page = await this.ifServed(type, namespace || undefined, (target) =>
        this.client.page({
          target,
          action: `list each ${type.kind} in ${this.cluster}`,
          limit: Math.min(page?.nextLimit ?? maxItems, maxItems),
          query: { continue: page?.next ?? undefined, labelSelector, fieldSelector },
          accept: metadataOnly ? METADATA_ONLY : undefined,
        }),
      );
      for (const item of page?.items ?? []) yield { ...item, apiVersion: apiVersionOf(type), kind: type.kind };
    } while (page?.next);
  }

  /** Whatever has this object's kind, namespace and name now. It may have another uid. */
  get(object: JsonObject): Promise<JsonObject | null> {
    return nullIfNotFound(this.sendAbout(object, 'read', { verb: 'get' }));
  }

  /** Deletes this very object: one that has taken its name is left alone, and the answer is `gone`. */
  async delete(object: JsonObject, options: DeleteOptions = {}): Promise<'deleted' | 'gone'> {
    const uid = textAt(object, 'metadata', 'uid');
    if (!uid) throw notSent(this.describe('delete', object), 'it has no metadata.uid');
    const { gracePeriodSeconds, propagationPolicy } = options;
    const body = {
      apiVersion: 'v1',
      kind: 'DeleteOptions',
      preconditions: { uid },
      gracePeriodSeconds,
      propagationPolicy,
    };
    try {
      return (await nullIfNotFound(this.sendAbout(object, 'delete', { verb: 'delete', body }))) ? 'deleted' : 'gone';
    } catch (error) {
      if (!(error instanceof GardenError && error.kind === 'conflict')) throw error;
      if (textAt(await this.get(object), 'metadata', 'uid') === uid) throw error;
      return 'gone';
    }
  }

  /** Replaces the object, and fails with `conflict` if it has changed since it was read. */
  async update(object: JsonObject): Promise<JsonObject> {
    const action = this.describe('update', object);
    if (!textAt(object, 'metadata', 'resourceVersion')) throw notSent(action, 'it has no metadata.resourceVersion');
    const query = { fieldManager: FIELD_MANAGER };
    const updated = await this.sendAbout(object, 'update', { verb: 'update', query, body: object });
    if (!updated) throw notSent(action, 'the cluster has no such kind');
    return updated;
  }

  /** Fails the requests that are under way, and any later one. */
  close(): void {
    this.client.close();
    this.onClose();
  }

  private async sendAbout(
    object: JsonObject,
    what: string,
    call: Pick<Call, 'verb' | 'query' | 'body'>,
  ): Promise<JsonObject | null> {
    const action = this.describe(what, object);
    const [apiVersion, kind] = [textAt(object, 'apiVersion'), textAt(object, 'kind')];
    if (!apiVersion || !kind) throw notSent(action, 'it has no apiVersion or no kind');
    const name = textAt(object, 'metadata', 'name');
    return this.ifServed(typeOf(apiVersion, kind), textAt(object, 'metadata', 'namespace') ?? '', (target) =>
      this.client.send({ ...call, action, target: { ...target, name } }),
    );
  }

  /** Null if the cluster does not have the kind. A deletion removes CRDs, so that can begin at any moment. */
  private async ifServed<T>(
    type: GroupVersionKind,
    namespace: string | undefined,
    request: (target: Target) => Promise<T>,
  ): Promise<T | null> {
    const served = await this.discovery.resolve(type);
    if (!served) return null;
    try {
      return await request({
        ...type,
        resource: served.resource,
        namespace: served.namespaced ? namespace : undefined,
      });
    } catch (error) {
      if (!(error instanceof GardenError && error.status === 404 && error.kind === 'unavailable')) throw error;
      this.discovery.forget(type);
      if (await this.discovery.resolve(type)) throw error;
      return null;
    }
  }

  private describe(what: string, object: JsonObject): string {
    return `${what} ${textAt(object, 'kind') ?? 'the object'} ${nameOf(object)} in ${this.cluster}`;
  }
}

/** `namespace/name`, or the name alone. */
export function nameOf(object: JsonObject): string {
  return [textAt(object, 'metadata', 'namespace'), textAt(object, 'metadata', 'name')].filter(Boolean).join('/');
}
