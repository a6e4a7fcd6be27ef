import { once } from 'node:events';
import type { ServerResponse } from 'node:http';
import type { LoggedEvent } from '@app/store';

const HEARTBEAT_MS = 10_000;

export interface EventStream {
  batches: AsyncIterable<LoggedEvent[]>;
  /** Sent first, for a client that has no id yet and may be cut off before the first event. */
  startId?: number;
  /** Ends the stream. */
  signal: AbortSignal;
}

/** Takes the next batch only when the client has read the last. Ends the response, also on an error. */
export async function sendEvents(response: ServerResponse, { batches, startId, signal }: EventStream): Promise<void> {
  // The second header keeps nginx from holding events back.
  response.writeHead(200, { 'content-type': 'text/event-stream', 'x-accel-buffering': 'no' });
  response.write(startId === undefined ? ': resumed\n\n' : `: started\nid: ${startId}\n\n`);
  const heartbeat = setInterval(() => response.writableNeedDrain || response.write(': heartbeat\n\n'), HEARTBEAT_MS);
  try {
    for await (const events of batches) {
      if (signal.aborted) break;
      if (events.length > 0 && !response.write(events.map(toFrame).join(''))) await once(response, 'drain', { signal });
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    clearInterval(heartbeat);
    // A client that has stopped reading would keep an ended response open.
    if (response.writableNeedDrain) response.destroy();
    else response.end();
  }
}

/** JSON has no line breaks, so a transition's text cannot start a field of its own. */
function toFrame({ position, transition }: LoggedEvent): string {
  return `id: ${position}\ndata: ${JSON.stringify(transition)}\n\n`;
}
