import { type ClaimedDelivery, DeliveryRepository } from '@app/store';
import { log, OutageLog } from '@app/telemetry';
import { Injectable } from '@nestjs/common';
import { outcomeOf } from './outcome.js';
import { post } from './post.js';

/** Requests at once from one worker to one webhook. */
export const lanesPerWebhook = 16;
const shutdownGraceMs = 3000;

/**
 * Sends deliveries. Each webhook has lanes of its own, and a job only opens one: if jobs waited for receivers,
 * a slow one would fill the queue's slots and hold up the others.
 */
@Injectable()
export class WebhookSender {
  private readonly lanes = new Map<Promise<void>, string>();
  private readonly underWay = new Set<ClaimedDelivery>();
  private readonly abandon = new AbortController();
  private readonly outage = new OutageLog('Sending webhooks');
  private stopping = false;

  constructor(private readonly deliveries: DeliveryRepository) {}

  /** Opens a lane at each webhook that this cluster is due at. Where all are taken, one of them will get to it. */
  async wake(clusterId: string): Promise<void> {
    for (const webhook of await this.deliveries.dueWebhooks(clusterId)) {
      if (this.stopping || this.isBusy(webhook)) continue;
      const lane: Promise<void> = this.drain(webhook)
        .catch((error: unknown) => void (this.stopping || this.outage.failed(error)))
        .finally(() => this.lanes.delete(lane));
      this.lanes.set(lane, webhook);
    }
  }

  busyWebhooks(): string[] {
    return [...new Set(this.lanes.values())].filter((webhook) => this.isBusy(webhook));
  }

  async renewLeases(): Promise<void> {
    if (this.underWay.size > 0) await this.deliveries.renew([...this.underWay]);
  }

  /** Gives requests under way a moment. Another worker repeats the rest when their leases end. */
  async stop(): Promise<void> {
    this.stopping = true;
    const timer = setTimeout(() => this.abandon.abort(), shutdownGraceMs);
    await Promise.all(this.lanes.keys());
    clearTimeout(timer);
  }

  private isBusy(webhook: string): boolean {
    return [...this.lanes.values()].filter((name) => name === webhook).length >= lanesPerWebhook;
  }

  /** A lane closes at its first failure, so a receiver that is down is tried only at the sweep's pace. */
  private async drain(webhook: string): Promise<void> {
    while (!this.stopping) {
      const delivery = await this.deliveries.claim(webhook);
      this.outage.succeeded();
      if (!delivery || !(await this.deliver(delivery))) return;
    }
  }

  private async deliver(delivery: ClaimedDelivery): Promise<boolean> {
    this.underWay.add(delivery);
    try {
      const outcome = outcomeOf(await post(delivery, this.abandon.signal), delivery, Math.random());
      await this.deliveries.record(delivery, outcome);
      const { webhookName: webhook, clusterId, transition, attempts } = delivery;
      const fields = { webhook, clusterId, transitionId: transition.id, attempt: attempts + 1, ...outcome };
      if (outcome.status === 'failed') log.error(fields, 'Gave up on a webhook delivery');
      else if (outcome.status === 'pending')
        log[attempts === 0 ? 'warn' : 'debug'](fields, 'A webhook delivery failed');
      return outcome.status === 'delivered';
    } finally {
      this.underWay.delete(delivery);
    }
  }
}
