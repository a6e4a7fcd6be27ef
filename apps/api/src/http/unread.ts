import type { ServerResponse } from 'node:http';
import { LIMITS } from '@app/contract';
import { log } from '@app/telemetry';

const MIN_PAGE_BYTES = 64 * 1024;

/** What callers have been sent and have not read yet, which stays in this process's memory. */
class UnreadAnswers {
  /** Oldest first. */
  private readonly held = new Map<ServerResponse, number>();
  private total = 0;

  /** Pages get shorter as slow readers pile up, so that few ever have to be cut off. */
  get pageBytes(): number {
    return Math.max(MIN_PAGE_BYTES, Math.min(LIMITS.pageBytes, Math.floor((LIMITS.unreadBytes - this.total) / 3)));
  }

  /** Counts the bytes until `release`. Past the limit, it cuts off the callers that have been reading for longest. */
  hold(response: ServerResponse, bytes: number): void {
    for (const oldest of this.held.keys()) {
      if (this.total + bytes <= LIMITS.unreadBytes) break;
      log.debug({ requestId: oldest.getHeader('x-request-id') }, 'A caller that does not read its answer was cut off');
      this.release(oldest);
      oldest.destroy();
    }
    this.held.set(response, bytes);
    this.total += bytes;
  }

  release(response: ServerResponse): void {
    this.total -= this.held.get(response) ?? 0;
    this.held.delete(response);
  }
}

/** One for the process, as its memory is. */
export const unreadAnswers = new UnreadAnswers();
