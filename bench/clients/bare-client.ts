import { randomUUID } from 'node:crypto';
import * as lifecycle from '@app/lifecycle';
import { shootPath, workerlessSpec, type KubeClient } from '../../apps/devstack/src/garden/index.js';
import { onWholeLines } from '../../apps/devstack/src/garden/kube/http.js';
import { eventually } from '../../test/support/eventually.js';
import { BARE_NAMESPACE } from '../stack/garden.js';
import { inLanes } from './pacing.js';

const { HISTORY_FINALIZER, GARDENER_FINALIZER } = lifecycle;
const GRACE_SECONDS = 7200;
const WAIT = { timeoutMs: 600_000, intervalMs: 10 };
const pathOf = (name?: string) => shootPath(BARE_NAMESPACE, name);

/** Makes the garden calls that shootkeeper makes, and nothing else: no database, no queue, no rules. */
export class BareClient {
  requests = 0;
  private readonly shoots = new Map<string, lifecycle.Shoot>();
  private failure?: unknown;

  constructor(private readonly kube: KubeClient) {}

  /** Follows the namespace, and gives the function that stops it. */
  async watch() {
    const { metadata } = await this.kube.get<any>(`${pathOf()}?limit=1`);
    let { resourceVersion } = metadata;
    let stream: Awaited<ReturnType<KubeClient['open']>>;
    let stopped = false;
    const follow = async () => {
      stream = await this.kube.open('GET', `${pathOf()}?watch=true&resourceVersion=${resourceVersion}`, {});
      onWholeLines(stream, (lines) => {
        for (const event of lines.split('\n').flatMap((line) => (line ? JSON.parse(line) : []))) {
          this.take(event);
          resourceVersion = event.object.metadata?.resourceVersion;
        }
      });
      // On a busy machine, kube-apiserver ends a watch that falls behind.
      stream.on('error', () => {});
      stream.once('close', () => stopped || this.failure || follow().catch((error) => (this.failure = error)));
    };
    await follow();
    return () => {
      stopped = true;
      stream.destroy();
    };
  }

  /** Resolves once Gardener reports success for all. */
  async create(
    names: string[],
    { annotations = {}, finalizers = [HISTORY_FINALIZER], spec = workerlessSpec() as object } = {},
  ) {
    await inLanes(names, (name) => {
      const labels = { [lifecycle.CLUSTER_ID_LABEL]: randomUUID(), [lifecycle.INSTALLATION_LABEL]: randomUUID() };
      const metadata = { name, labels, finalizers };
      const marks = { 'shootkeeper.dev/create-attempt': '1', ...annotations };
      this.requests++;
      return this.kube.create(pathOf(), {
        ...{ apiVersion: 'core.gardener.cloud/v1beta1', kind: 'Shoot' },
        ...{ metadata: { ...metadata, annotations: marks }, spec },
      });
    });
    await this.until(() => names.every((name) => this.shoots.get(name)?.status?.lastOperation?.state === 'Succeeded'));
  }

  /** Resolves once all are gone. */
  async delete(names: string[]) {
    await inLanes(names, (name) => this.startDeletion(name));
    await this.until(() => !names.some((name) => this.shoots.has(name)));
  }

  async startDeletion(name: string) {
    const shoot = this.shoots.get(name)!;
    const { uid, resourceVersion } = shoot.metadata;
    const annotations = {
      ...lifecycle.graceAnnotations(shoot, GRACE_SECONDS),
      [lifecycle.DELETION_CONFIRMATION]: 'true',
    };
    this.requests += 2;
    const { metadata } = await this.kube.patch<any>(pathOf(name), { metadata: { uid, resourceVersion, annotations } });
    const preconditions = { uid, resourceVersion: metadata.resourceVersion };
    await this.kube.delete(pathOf(name), { preconditions, gracePeriodSeconds: GRACE_SECONDS });
  }

  async exists(name: string) {
    this.requests++;
    return (await this.kube.request('GET', pathOf(name))).status !== 404;
  }

  private take({ type, object }: { type: string; object: lifecycle.Shoot }) {
    if (type === 'ERROR') return void (this.failure = new Error(`The watch broke: ${JSON.stringify(object)}`));
    const { name, uid, resourceVersion, deletionTimestamp, finalizers = [] } = object.metadata;
    if (type === 'DELETED') return void this.shoots.delete(name);
    this.shoots.set(name, object);
    if (!deletionTimestamp || !finalizers.includes(HISTORY_FINALIZER) || finalizers.includes(GARDENER_FINALIZER))
      return;
    this.requests++;
    this.kube
      .patch(pathOf(name), { metadata: { uid, resourceVersion, finalizers: [] } })
      .catch((error) => (this.failure = error));
  }

  private async until(isDone: () => boolean) {
    await eventually(() => Boolean(this.failure) || isDone(), WAIT);
    if (this.failure) throw this.failure;
  }
}
