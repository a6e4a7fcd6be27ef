import type { QueueName, Subject } from '@app/queue';
import { type ClaimedDelivery, DeliveryRepository, EventRepository } from '@app/store';
import { log } from '@app/telemetry';
import { WebhookSender } from '@app/webhooks';
import { Injectable } from '@nestjs/common';
import { Job, type RunResult } from '../runner/job.js';
import type { Lease } from '../runner/lease.js';
import { outcomeOf } from './outcome.js';
import { Disabling } from './disabling.js';

/** Requests at once from one worker to one webhook. */
const REQUESTS_PER_WEBHOOK = 16;
/** Another worker repeats a request that takes longer than this at shutdown, when its lease ends. */
const SHUTDOWN_GRACE_MS = 3000;

/** Sends one cluster's pending deliveries to one webhook, oldest first. */
@Injectable()
export class DeliveryJob extends Job<ClaimedDelivery> {
  readonly name = 'webhook deliveries';
  readonly queues: QueueName[] = ['webhooks'];
  /** Only each webhook's own limit binds, so that slow receivers cannot hold up the others. */
  readonly concurrency = 10_000;
  override readonly sweepSeconds = 0.25;
  /** The webhook of each request under way. */
  private readonly underWay = new Map<Lease, string>();
  private withBacklog = new Set<string | undefined>();

  constructor(
    readonly table: DeliveryRepository,
    private readonly events: EventRepository,
    private readonly sender: WebhookSender,
    private readonly disabling: Disabling,
  ) {
    super();
  }

  override prepareSweep(): Promise<void> {
    return this.events.publish();
  }

  async due(): Promise<Subject[]> {
    const lines = await this.table.due(REQUESTS_PER_WEBHOOK);
    const byWebhook = [...Map.groupBy(lines, ({ webhook }) => webhook)];
    this.withBacklog = new Set(
      byWebhook.filter(([, due]) => due.length === REQUESTS_PER_WEBHOOK).map(([name]) => name),
    );
    return byWebhook.flatMap(([webhook, due]) => due.slice(0, this.roomAt(webhook)));
  }

  override async claim(lease: Lease): Promise<ClaimedDelivery | null> {
    // A job from 0.1.0 names no webhook.
    const webhook = lease.webhook ?? (await this.table.nextWebhookOf(lease.id));
    if (webhook === null || this.roomAt(webhook) === 0) return null;
    this.underWay.set(lease, webhook);
    let delivery: ClaimedDelivery | null = null;
    try {
      return (delivery = await this.table.claim({ ...lease, webhook }));
    } finally {
      if (!delivery) this.underWay.delete(lease);
    }
  }

  async run(delivery: ClaimedDelivery, lease: Lease): Promise<RunResult> {
    const abandon = new AbortController();
    const abandonSoon = (): void => void setTimeout(() => abandon.abort(), SHUTDOWN_GRACE_MS).unref();
    if (lease.stopping.aborted) abandonSoon();
    lease.stopping.addEventListener('abort', abandonSoon);
    const attempt = await this.sender.send(delivery.webhook, delivery, delivery.now, abandon.signal).finally(() => {
      lease.stopping.removeEventListener('abort', abandonSoon);
      this.underWay.delete(lease);
    });
    const outcome = outcomeOf(attempt, delivery, Math.random());
    const record = (): Promise<boolean> => this.table.record(lease, delivery, outcome);

    const {
      webhook: { name: webhook },
      transition,
      attempts,
    } = delivery;
    const subject = `Transition ${transition.id} (${transition.reason})`;
    if (!attempt.delivered && attempt.gone && (await this.disabling.disable(delivery.webhook, record))) {
      return { summary: `${subject} did not reach ${webhook}, which is disabled.`, failure: `${attempt.error}.` };
    }
    const again = await record();
    // Only a success hurries the sweep, so a receiver that is down is tried at the usual pace.
    if (outcome.status === 'delivered') {
      const sweepInSeconds = this.withBacklog.has(webhook) ? 0 : undefined;
      return { summary: `${subject} was delivered to ${webhook}.`, again, sweepInSeconds };
    }
    const fields = { webhook, transitionId: transition.id, attempt: attempts + 1, ...outcome };
    if (outcome.status === 'failed') log.error(fields, 'Gave up on a webhook delivery');
    else log[attempts === 0 ? 'warn' : 'debug'](fields, 'A webhook delivery failed');
    const outlook =
      outcome.status === 'failed' ? 'is given up' : `is sent again in ${Math.ceil(outcome.retryInSeconds)} s`;
    return { summary: `${subject} did not reach ${webhook}, and ${outlook}.`, failure: `${outcome.error}.` };
  }

  private roomAt(webhook: string): number {
    return REQUESTS_PER_WEBHOOK - [...this.underWay.values()].filter((name) => name === webhook).length;
  }
}
