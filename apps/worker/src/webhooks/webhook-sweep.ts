import { Queues } from '@app/queue';
import { deliveryLeaseSeconds, DeliveryRepository, EventRepository } from '@app/store';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Loops } from '../loops.js';
import { lanesPerWebhook, WebhookSender } from './webhook-sender.js';

const sweepIntervalMs = 250;
const renewIntervalMs = (deliveryLeaseSeconds * 1000) / 4;
const pruneIntervalMs = 3_600_000;

/** Turns new transitions into deliveries, and due deliveries into jobs. All of it is safe on any number of workers. */
@Injectable()
export class WebhookSweep implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly loops = new Loops();

  constructor(
    private readonly events: EventRepository,
    private readonly deliveries: DeliveryRepository,
    private readonly queues: Queues,
    private readonly sender: WebhookSender,
  ) {}

  onApplicationBootstrap(): void {
    this.queues.process('webhooks', (clusterId) => this.sender.wake(clusterId), { concurrency: 4 });
    this.loops.repeat('The webhook sweep', sweepIntervalMs, () => this.sweep());
    this.loops.repeat('Renewing webhook leases', renewIntervalMs, () => this.sender.renewLeases());
    this.loops.repeat('Pruning webhook deliveries', pruneIntervalMs, () => this.prune());
  }

  async onModuleDestroy(): Promise<void> {
    await Promise.all([this.loops.stop(), this.sender.stop()]);
  }

  private async sweep(): Promise<void> {
    await this.events.publish();
    const due = await this.deliveries.dueClusters(lanesPerWebhook, this.sender.busyWebhooks());
    await this.queues.wakeMany('webhooks', due);
  }

  private async prune(): Promise<void> {
    let more = true;
    while (more && !this.loops.stopped) more = await this.deliveries.prune();
  }
}
