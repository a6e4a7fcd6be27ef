import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/** More than ordinary requests leave between two of V8's own collections. */
const MAX_GROWTH_BYTES = 112 * 1024 * 1024;

setFlagsFromString('--expose-gc');
const collect = runInNewContext('gc') as () => void;

/** The least that was in use since the last collection here. */
let leastBytes = Infinity;

function bytesInUse(): number {
  const { used_heap_size: heap, external_memory: buffers } = getHeapStatistics();
  return heap + buffers;
}

/**
 * Call it before large work. V8 collects garbage on a thread of its own, and on busy cores large work leaves hundreds of
 * megabytes before that thread has finished.
 */
export function collectPiledUpGarbage(): void {
  const bytes = bytesInUse();
  leastBytes = Math.min(leastBytes, bytes);
  if (bytes - leastBytes < MAX_GROWTH_BYTES) return;
  collect();
  leastBytes = bytesInUse();
}
