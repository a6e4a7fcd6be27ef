import type { JsonObject } from '@app/lifecycle';
import { unlessAborted } from '../connection/api-client.js';
import type { Cancellable } from '../connection/call.js';
import { GardenError } from '../garden-error.js';
import { objectsAt, textAt, textsAt, valueAt } from '../json-path.js';
import type { ClusterConnection } from './cluster-connection.js';
import { typeOf, type GroupVersionKind } from './discovery.js';

export interface TerminatingObject {
  kind: string;
  namespace: string | null;
  name: string;
  /** When its deletion was asked for. */
  since: string;
  finalizers: string[];
}

export interface DownWebhook {
  kind: string;
  configuration: string;
  name: string;
  /** As `namespace/name`. */
  service: string;
  failurePolicy: string;
  problem: 'service_missing' | 'no_ready_endpoints';
}

export interface DownApiService {
  name: string;
  reason: string;
  message: string;
}

export interface ClusterInspection {
  /** Oldest first, and only the oldest few of each kind. */
  terminating: TerminatingObject[];
  /** How many of each kind are Terminating, those left out above included. */
  terminatingCounts: Record<string, number>;
  webhooks: DownWebhook[];
  apiServices: DownApiService[];
  /** Whether any of the three lists was cut short. */
  truncated: boolean;
  /** What could not be read, or not to its end. The lists say nothing about these. */
  unread: { what: string; cause: string }[];
}

const MAX_PER_KIND = 10;
const MAX_FINDINGS = 25;
const MAX_FINALIZERS = 10;
const MAX_CUSTOM_KINDS = 10;
const MAX_MESSAGE_LENGTH = 500;

const kindsOf = (apiVersion: string, ...kinds: string[]): GroupVersionKind[] =>
  kinds.map((kind) => typeOf(apiVersion, kind));

const WEBHOOK_KINDS = kindsOf(
  'admissionregistration.k8s.io/v1',
  'MutatingWebhookConfiguration',
  'ValidatingWebhookConfiguration',
);
const API_SERVICE = typeOf('apiregistration.k8s.io/v1', 'APIService');
const CRD = typeOf('apiextensions.k8s.io/v1', 'CustomResourceDefinition');
const ENDPOINT_SLICE = typeOf('discovery.k8s.io/v1', 'EndpointSlice');

/** With the three above, what Gardener removes from a cluster and waits for. */
const CLEANED_KINDS = [
  ...kindsOf('v1', 'Pod', 'Service', 'PersistentVolumeClaim', 'ReplicationController'),
  ...kindsOf('apps/v1', 'DaemonSet', 'Deployment', 'ReplicaSet', 'StatefulSet'),
  ...kindsOf('batch/v1', 'CronJob', 'Job'),
  ...kindsOf('networking.k8s.io/v1', 'Ingress'),
  ...kindsOf('snapshot.storage.k8s.io/v1', 'VolumeSnapshot', 'VolumeSnapshotContent'),
  ...kindsOf('storage.k8s.io/v1', 'VolumeAttachment'),
];

type Reader = Pick<ClusterConnection, 'list' | 'get'>;

/** Looks for what holds up a deletion inside a cluster. It never fails: on the signal it returns what it has. */
export function inspectCluster(connection: Reader, { signal }: Cancellable = {}): Promise<ClusterInspection> {
  return new Inspector(connection, signal ?? new AbortController().signal).run();
}

class Inspector {
  private readonly terminating = new Map<string, { count: number; oldest: TerminatingObject[] }>();
  private readonly webhooks: DownWebhook[] = [];
  private readonly apiServices: DownApiService[] = [];
  private readonly services = new Map<string, Promise<DownWebhook['problem'] | null>>();
  /** Each part is in here from its start until it has been read to its end. */
  private readonly unread = new Map<string, string>();
  private customKinds = 0;

  constructor(
    private readonly connection: Reader,
    private readonly signal: AbortSignal,
  ) {}

  async run(): Promise<ClusterInspection> {
    const parts = Promise.all([
      ...CLEANED_KINDS.map((type) => this.scan(type, { metadataOnly: true })),
      this.scan(CRD, { metadataOnly: true }, (crd) => this.scanInstances(crd)),
      this.scan(API_SERVICE, {}, (service) => this.checkApiService(service)),
      ...WEBHOOK_KINDS.map((type) => this.scan(type, {}, (configuration) => this.checkWebhooks(configuration))),
    ]);
    await unlessAborted(parts, this.signal).catch(() => {});
    const kinds = [...this.terminating];
    return {
      terminating: kinds.flatMap(([, { oldest }]) => oldest).sort(bySince),
      terminatingCounts: Object.fromEntries(kinds.map(([kind, { count }]) => [kind, count])),
      webhooks: this.webhooks.toSorted((a, b) => a.name.localeCompare(b.name)).slice(0, MAX_FINDINGS),
      apiServices: this.apiServices.slice(0, MAX_FINDINGS),
      truncated:
        kinds.some(([, { count }]) => count > MAX_PER_KIND) ||
        Math.max(this.webhooks.length, this.apiServices.length) > MAX_FINDINGS ||
        this.customKinds > MAX_CUSTOM_KINDS,
      unread: Array.from(this.unread, ([what, cause]) => ({ what, cause })).slice(0, 2 * MAX_FINDINGS),
    };
  }

  private async attempt<T>(what: string, read: () => Promise<T>): Promise<T | null> {
    this.unread.set(what, 'there was no answer in time');
    try {
      this.signal.throwIfAborted();
      const result = await read();
      this.unread.delete(what);
      return result;
    } catch (error) {
      const cause = error instanceof GardenError ? error.gardenMessage : String(error);
      if (!this.signal.aborted) this.unread.set(what, cause.slice(0, MAX_MESSAGE_LENGTH));
      return null;
    }
  }

  private async scan(
    type: GroupVersionKind,
    options: { metadataOnly?: boolean },
    examine?: (object: JsonObject) => Promise<void> | void,
  ): Promise<void> {
    const examinations: Promise<void>[] = [];
    await this.attempt(type.kind, async () => {
      for await (const object of this.connection.list(type, options)) {
        this.signal.throwIfAborted();
        this.noteIfTerminating(type.kind, object);
        if (examine) examinations.push(Promise.resolve(examine(object)));
      }
    });
    await Promise.all(examinations);
  }

  private noteIfTerminating(kind: string, object: JsonObject): void {
    const deadline = Date.parse(textAt(object, 'metadata', 'deletionTimestamp') ?? '');
    if (Number.isNaN(deadline)) return;
    // The timestamp is the end of the grace period, not the start of the deletion.
    const graceSeconds = Number(valueAt(object, 'metadata', 'deletionGracePeriodSeconds')) || 0;
    const { count, oldest } = this.terminating.get(kind) ?? { count: 0, oldest: [] };
    oldest.push({
      kind,
      namespace: textAt(object, 'metadata', 'namespace') ?? null,
      name: textAt(object, 'metadata', 'name') ?? '',
      since: new Date(Math.max(deadline - graceSeconds * 1000, 0)).toISOString(),
      finalizers: textsAt(object, 'metadata', 'finalizers').slice(0, MAX_FINALIZERS),
    });
    this.terminating.set(kind, { count: count + 1, oldest: oldest.sort(bySince).slice(0, MAX_PER_KIND) });
  }

  /** A CRD stays for as long as one of its objects does, so the finalizer that matters is on those. */
  private async scanInstances(crd: JsonObject): Promise<void> {
    if (!textAt(crd, 'metadata', 'deletionTimestamp')) return;
    const name = textAt(crd, 'metadata', 'name') ?? '';
    const group = name.slice(name.indexOf('.') + 1);
    if (CLEANED_KINDS.some((type) => type.group === group) || ++this.customKinds > MAX_CUSTOM_KINDS) return;
    const spec = valueAt(await this.attempt(`${CRD.kind} ${name}`, () => this.connection.get(crd)), 'spec');
    const served = objectsAt(spec, 'versions').filter((version) => version.served);
    const version = textAt(served.find(({ storage }) => storage) ?? served[0], 'name');
    const kind = textAt(spec, 'names', 'kind');
    if (version && kind) await this.scan({ group, version, kind }, { metadataOnly: true });
  }

  private checkApiService(service: JsonObject): void {
    const available = objectsAt(service, 'status', 'conditions').find(({ type }) => type === 'Available');
    if (available?.status === 'True') return;
    this.apiServices.push({
      name: textAt(service, 'metadata', 'name') ?? '',
      reason: (textAt(available, 'reason') ?? 'Unknown').slice(0, MAX_MESSAGE_LENGTH),
      message: (textAt(available, 'message') ?? '').slice(0, MAX_MESSAGE_LENGTH),
    });
  }

  /** A webhook that is given by its URL has no Service to judge it by. */
  private async checkWebhooks(configuration: JsonObject): Promise<void> {
    const checks = objectsAt(configuration, 'webhooks').map(async (webhook) => {
      const namespace = textAt(webhook, 'clientConfig', 'service', 'namespace');
      const name = textAt(webhook, 'clientConfig', 'service', 'name');
      if (!namespace || !name) return;
      const service = `${namespace}/${name}`;
      const check =
        this.services.get(service) ?? this.attempt(`Service ${service}`, () => this.problemOfService(namespace, name));
      this.services.set(service, check);
      const problem = await check;
      if (!problem) return;
      this.webhooks.push({
        kind: textAt(configuration, 'kind') ?? '',
        configuration: textAt(configuration, 'metadata', 'name') ?? '',
        name: textAt(webhook, 'name') ?? '',
        service,
        failurePolicy: textAt(webhook, 'failurePolicy') ?? 'Fail',
        problem,
      });
    });
    await Promise.all(checks);
  }

  private async problemOfService(namespace: string, name: string): Promise<DownWebhook['problem'] | null> {
    const service = await this.connection.get({ apiVersion: 'v1', kind: 'Service', metadata: { namespace, name } });
    if (!service) return 'service_missing';
    if (textAt(service, 'spec', 'type') === 'ExternalName') return null;
    const labelSelector = `kubernetes.io/service-name=${name}`;
    for await (const slice of this.connection.list(ENDPOINT_SLICE, { namespace, labelSelector })) {
      // Kubernetes counts an endpoint that does not say as ready.
      if (objectsAt(slice, 'endpoints').some((one) => valueAt(one, 'conditions', 'ready') !== false)) return null;
    }
    return 'no_ready_endpoints';
  }
}

function bySince(a: TerminatingObject, b: TerminatingObject): number {
  return a.since.localeCompare(b.since) || a.name.localeCompare(b.name);
}
