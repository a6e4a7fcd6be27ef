import type { ServerResponse } from 'node:http';
import { unreadAnswers } from '../http/index.js';

const HEARTBEAT_MS = 10_000;

/** A response that stays open for events. */
export class ServerSentEvents {
  private readonly heartbeat: NodeJS.Timeout;
  /** Set while a batch is on its way. */
  private sent?: () => void;

  /** `startId` is sent first, for a client that has no id yet and may be cut off before the first event. */
  constructor(
    private readonly response: ServerResponse,
    startId?: number,
  ) {
    // The second header keeps nginx from holding events back.
    response.writeHead(200, { 'content-type': 'text/event-stream', 'x-accel-buffering': 'no' });
    response.write(startId === undefined ? ': resumed\n\n' : `: started\nid: ${startId}\n\n`);
    this.heartbeat = setInterval(() => response.writableLength > 0 || response.write(': heartbeat\n\n'), HEARTBEAT_MS);
  }

  /** Resolves once the frames have left this process, or the stream has ended. */
  readonly send = (frames: string): Promise<void> =>
    new Promise((resolve) => {
      if (frames === '' || this.response.writableEnded || this.response.destroyed) return resolve();
      this.sent = () => {
        this.sent = undefined;
        unreadAnswers.release(this.response);
        resolve();
      };
      unreadAnswers.hold(this.response, frames.length);
      this.response.write(frames, () => this.sent?.());
    });

  end(): void {
    clearInterval(this.heartbeat);
    // A client that has stopped reading would keep an ended response open.
    if (this.sent) this.response.destroy();
    else this.response.end();
    this.sent?.();
  }
}
