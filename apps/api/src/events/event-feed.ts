import { setImmediate as yieldToIo, setTimeout as sleep } from 'node:timers/promises';
import { EventRepository, type LoggedEvent } from '@app/store';
import { OutageLog } from '@app/telemetry';
import { Injectable } from '@nestjs/common';
import { inPageTurn } from '../http/index.js';

export interface Subscription {
  /** The position after which to start. */
  after: number;
  /** The newest position when the subscription was asked for. */
  newest: number;
  /** Null follows every tenant. */
  tenant: string | null;
}

/** An event as it goes on the wire. It is written once for all followers. */
interface Frame {
  position: number;
  tenant: string;
  text: string;
}

/** Every event after the position `after`, up to and with `end`. */
interface Window {
  after: number;
  end: number;
  frames: Frame[];
  length: number;
}

const POLL_INTERVAL_MS = 200;
const READ_EVENTS = 200;
const READ_BYTES = 128 * 1024;
/** In characters, as is the next. */
const WINDOW_LENGTH = 2 * 1024 * 1024;
const BATCH_LENGTH = 16 * 1024;
/** Between two such groups, what was written goes out and other requests are served. */
const WOKEN_AT_ONCE = 200;

/**
 * Reads the event log once for all of this process's followers, while there are any. Each has only a position, so a
 * slow one costs no memory: when it falls out of the window, it reads from the database until it has caught up.
 */
@Injectable()
export class EventFeed {
  followers = 0;
  private window?: Window;
  /** The followers that have had everything. Not an EventEmitter, which takes time by the square of its listeners. */
  private readonly waiting = new Set<() => void>();
  private readonly outage = new OutageLog('Reading the event log');

  constructor(private readonly log: EventRepository) {}

  /** Sends batches of frames in order, none twice and none left out, each once the last is done, until `signal` aborts. */
  async follow(
    { after, newest, tenant }: Subscription,
    signal: AbortSignal,
    send: (frames: string) => Promise<void>,
  ): Promise<void> {
    const window = this.join(newest);
    let position = after;
    let wake = (): void => {};
    signal.addEventListener('abort', () => wake());

    // The past comes from the log, since the window may hold events that have been erased or moved to another tenant.
    const logEnd = (): number => Math.max(window.after, newest);
    const nextFromLog = async (): Promise<string> => {
      const through = logEnd();
      const { events, end, hasMore } = await inPageTurn(() =>
        this.log.read({ after: position, through, tenant, limit: READ_EVENTS, maxBytes: READ_BYTES }),
      );
      position = hasMore ? end : through;
      return events.map((event) => toFrame(event).text).join('');
    };
    const nextFromWindow = (): string => {
      let batch = '';
      const { frames, end } = window;
      for (
        let index = frames.findLastIndex((frame) => frame.position <= position) + 1;
        index < frames.length;
        index++
      ) {
        if (batch.length >= BATCH_LENGTH) return batch;
        const frame = frames[index]!;
        position = frame.position;
        if (tenant === null || frame.tenant === tenant) batch += frame.text;
      }
      position = end;
      return batch;
    };

    try {
      while (!signal.aborted) {
        if (position < logEnd()) await nextFromLog().then(send);
        else if (position < window.end) await send(nextFromWindow());
        else await new Promise<void>((resolve) => this.waiting.add((wake = resolve)));
      }
    } finally {
      this.waiting.delete(wake);
      this.followers -= 1;
      if (this.followers === 0) this.window = undefined;
    }
  }

  private join(newest: number): Window {
    this.followers += 1;
    if (!this.window) void this.keepFilled((this.window = { after: newest, end: newest, frames: [], length: 0 }));
    return this.window;
  }

  private async keepFilled(window: Window): Promise<void> {
    while (this.window === window) {
      let hasMore = false;
      try {
        hasMore = await this.fill(window);
        this.outage.succeeded();
      } catch (error) {
        if (this.window === window) this.outage.failed(error);
      }
      if (!hasMore) await sleep(POLL_INTERVAL_MS);
    }
  }

  private async fill(window: Window): Promise<boolean> {
    await this.log.publish();
    const { events, end, hasMore } = await this.log.read({
      after: window.end,
      tenant: null,
      limit: READ_EVENTS,
      maxBytes: READ_BYTES,
    });
    while (window.length > WINDOW_LENGTH) {
      const oldest = window.frames.shift()!;
      window.length -= oldest.text.length;
      window.after = oldest.position;
    }
    for (const frame of events.map(toFrame)) {
      window.frames.push(frame);
      window.length += frame.text.length;
    }
    window.end = end;
    if (events.length > 0) await this.wakeFollowers();
    return hasMore;
  }

  private async wakeFollowers(): Promise<void> {
    for (const [index, wake] of [...this.waiting].entries()) {
      this.waiting.delete(wake);
      wake();
      if (index % WOKEN_AT_ONCE === WOKEN_AT_ONCE - 1) await yieldToIo();
    }
  }
}

/** JSON has no line breaks, so a transition's text cannot start a field of its own. */
function toFrame({ position, tenant, transition }: LoggedEvent): Frame {
  return { position, tenant, text: `id: ${position}\ndata: ${JSON.stringify(transition)}\n\n` };
}
