import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { EventRepository, type LoggedEvent } from '@app/store';
import { OutageLog } from '@app/telemetry';
import { Injectable } from '@nestjs/common';

export interface Subscription {
  /** The position after which to start. */
  after: number;
  /** The newest position when the subscription was asked for. */
  newest: number;
  /** Null follows every tenant. */
  tenant: string | null;
}

/** The newest events, without a gap: `events[i]` has the position `after + i + 1`. */
interface Window {
  after: number;
  events: LoggedEvent[];
  followers: number;
}

const POLL_INTERVAL_MS = 200;
const PAGE_SIZE = 200;
const WINDOW_SIZE = 2000;

/**
 * Reads the event log once for all of this process's followers, while there are any. Each has only a position, so a
 * slow one costs no memory: when it falls out of the window, it reads from the database until it has caught up.
 */
@Injectable()
export class EventFeed {
  private window?: Window;
  private readonly changes = new EventEmitter().setMaxListeners(0);
  private readonly outage = new OutageLog('Reading the event log');

  constructor(private readonly log: EventRepository) {}

  /** Gives batches of events in order, none twice and none left out, until `signal` aborts it. */
  async *follow({ after, newest, tenant }: Subscription, signal: AbortSignal): AsyncGenerator<LoggedEvent[]> {
    const window = this.join(newest);
    try {
      let position = after;
      while (!signal.aborted) {
        // What lies before the subscription comes from the log, since a move gives old events to another tenant.
        const through = Math.max(window.after, newest);
        if (position < through) {
          const events = await this.log.read({ after: position, through, tenant, limit: PAGE_SIZE });
          position = events.length < PAGE_SIZE ? through : events.at(-1)!.position;
          yield events;
        } else if (position < endOf(window)) {
          const events = window.events.slice(position - window.after, position - window.after + PAGE_SIZE);
          position += events.length;
          yield events.filter((event) => tenant === null || event.tenant === tenant);
        } else {
          await once(this.changes, 'grown', { signal });
        }
      }
    } finally {
      window.followers -= 1;
      if (window.followers === 0) this.window = undefined;
    }
  }

  private join(newest: number): Window {
    if (this.window) {
      this.window.followers += 1;
    } else {
      this.window = { after: newest, events: [], followers: 1 };
      void this.keepFilled(this.window);
    }
    return this.window;
  }

  private async keepFilled(window: Window): Promise<void> {
    while (window.followers > 0) {
      let added = 0;
      try {
        added = await this.fill(window);
        this.outage.succeeded();
      } catch (error) {
        if (window.followers > 0) this.outage.failed(error);
      }
      if (added < PAGE_SIZE) await sleep(POLL_INTERVAL_MS);
    }
  }

  private async fill(window: Window): Promise<number> {
    await this.log.publish();
    const events = await this.log.read({ after: endOf(window), tenant: null, limit: PAGE_SIZE });
    window.events.push(...events);
    window.after += window.events.splice(0, window.events.length - WINDOW_SIZE).length;
    if (events.length > 0) this.changes.emit('grown');
    return events.length;
  }
}

function endOf(window: Window): number {
  return window.after + window.events.length;
}
