import { setTimeout as sleep } from 'node:timers/promises';
import { Queues } from '@app/queue';
import { deliveryLeaseSeconds, DeliveryRepository, EventRepository } from '@app/store';
import { OutageLog } from '@app/telemetry';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { lanesPerWebhook, WebhookSender } from './webhook-sender.js';

const sweepIntervalMs = 250;
const renewIntervalMs = (deliveryLeaseSeconds * 1000) / 4;
const pruneIntervalMs = 3_600_000;

/** Turns new transitions into deliveries, and due deliveries into jobs. All of it is safe on any number of workers. */
@Injectable()
export class WebhookSweep implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly stopped = new AbortController();
  private loops: Promise<void>[] = [];

  constructor(
    private readonly events: EventRepository,
    private readonly deliveries: DeliveryRepository,
    private readonly queues: Queues,
    private readonly sender: WebhookSender,
  ) {}

  onApplicationBootstrap(): void {
    this.queues.process('webhooks', (clusterId) => this.sender.wake(clusterId), { concurrency: 4 });
    this.loops = [
      this.repeat('The webhook sweep', sweepIntervalMs, () => this.sweep()),
      this.repeat('Renewing webhook leases', renewIntervalMs, () => this.sender.renewLeases()),
      this.repeat('Pruning webhook deliveries', pruneIntervalMs, () => this.prune()),
    ];
  }

  async onModuleDestroy(): Promise<void> {
    this.stopped.abort();
    await Promise.all([...this.loops, this.sender.stop()]);
  }

  private async sweep(): Promise<void> {
    await this.events.publish();
    const due = await this.deliveries.dueClusters(lanesPerWebhook, this.sender.busyWebhooks());
    await this.queues.wakeMany('webhooks', due);
  }

  private async prune(): Promise<void> {
    let more = true;
    while (more && !this.stopped.signal.aborted) more = await this.deliveries.prune();
  }

  private async repeat(subject: string, intervalMs: number, work: () => Promise<void>): Promise<void> {
    const { signal } = this.stopped;
    const outage = new OutageLog(subject);
    while (!signal.aborted) {
      await work().then(
        () => outage.succeeded(),
        (error: unknown) => outage.failed(error),
      );
      await sleep(intervalMs, undefined, { signal }).catch(() => {});
    }
  }
}
