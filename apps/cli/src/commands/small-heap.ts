import { setFlagsFromString } from 'node:v8';

const FLAG = '--max-semi-space-size';
/** Left alone, glibc keeps the memory of large buffers that have been freed, and keeps some for each thread. */
const MALLOC_SETTINGS = { MALLOC_MMAP_THRESHOLD_: String(256 * 1024), MALLOC_ARENA_MAX: '2' };

/** Keeps a service's memory close to what it needs. It may start the process again, so call it first. */
export function keepHeapSmall(): void {
  restartWithSmallYoungGeneration();
  // Where memory looks plentiful, V8 lets garbage reach three times the live heap before it collects.
  setFlagsFromString('--heap-growing-percent=30');
}

/**
 * Starts this process again, with the same pid, under a small young generation. Listing a large fleet makes V8 grow
 * that by over 100 MB which it never needs again, and the limit can only be set at start. An operator's own is kept.
 */
function restartWithSmallYoungGeneration(): void {
  const { execPath, execArgv, argv, env } = process;
  const isSet = [...execArgv, env.NODE_OPTIONS ?? ''].some((option) => option.replaceAll('_', '-').includes(FLAG));
  // Windows has no such call, and a parent's message channel would not survive it.
  if (isSet || process.platform === 'win32' || process.connected) return;
  process.execve?.(execPath, [execPath, ...execArgv, `${FLAG}=8`, ...argv.slice(1)], { ...MALLOC_SETTINGS, ...env });
}
