const FLAG = '--max-semi-space-size';

/**
 * Starts this process again, with the same pid, under a small young generation. Listing a large fleet makes V8 grow
 * that by over 100 MB which it never needs again, and the limit can only be set at start. An operator's own is kept.
 */
export function restartWithSmallHeap(): void {
  const { execPath, execArgv, argv, env } = process;
  const isSet = [...execArgv, env.NODE_OPTIONS ?? ''].some((option) => option.replaceAll('_', '-').includes(FLAG));
  // Windows has no such call, and a parent's message channel would not survive it.
  if (isSet || process.platform === 'win32' || process.connected) return;
  process.execve?.(execPath, [execPath, ...execArgv, `${FLAG}=8`, ...argv.slice(1)], env);
}
