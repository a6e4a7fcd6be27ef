import { setTimeout as sleep } from 'node:timers/promises';
import { isDatabaseUnavailable } from '@app/store';
import { Injectable } from '@nestjs/common';
import { Authenticator } from '../auth/index.js';

const CHECK_INTERVAL_MS = 1000;

/** A stream outlives the check at its start. This checks each token again, once for all the streams that share it. */
@Injectable()
export class TokenWatch {
  private readonly streamsByToken = new Map<string, Set<AbortController>>();

  constructor(private readonly authenticator: Authenticator) {}

  /** Aborts `stream` when the token has been revoked or has expired. */
  guard(token: string, stream: AbortController): void {
    if (stream.signal.aborted) return;
    const watched = this.streamsByToken.get(token);
    const streams = (watched ?? new Set<AbortController>()).add(stream);
    stream.signal.addEventListener('abort', () => streams.delete(stream));
    if (!watched) void this.watch(token, streams);
  }

  private async watch(token: string, streams: Set<AbortController>): Promise<void> {
    this.streamsByToken.set(token, streams);
    while (streams.size > 0) {
      await sleep(CHECK_INTERVAL_MS, undefined, { ref: false });
      if (streams.size > 0 && !(await this.isGood(token))) streams.forEach((stream) => stream.abort());
    }
    this.streamsByToken.delete(token);
  }

  private isGood(token: string): Promise<boolean> {
    // No events flow while PostgreSQL is down, so the streams may wait for it.
    return this.authenticator.authenticate(token).then(() => true, isDatabaseUnavailable);
  }
}
