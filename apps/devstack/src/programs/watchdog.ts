import { spawn, type ChildProcess } from 'node:child_process';
import type { Socket } from 'node:net';

// `read` fails when our end of the pipe closes, which the kernel does however we die.
const SCRIPT = 'read _ || { kill -s "$1" "$2"; kill -s CONT "$2"; }';

/** Sends the child a signal if this process dies first, even by SIGKILL, which no exit handler sees. */
export function endWithThisProcess(child: ChildProcess, signal: NodeJS.Signals): void {
  if (child.pid === undefined) return;
  const watchdog = spawn('/bin/sh', ['-c', SCRIPT, 'watchdog', signal.replace('SIG', ''), String(child.pid)], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  watchdog.unref();
  (watchdog.stdin as Socket).unref();
  child.once('exit', () => watchdog.kill('SIGKILL'));
}
