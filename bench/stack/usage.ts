import { readdirSync, readFileSync } from 'node:fs';
import { sum } from '../statistics.js';

const MS_PER_TICK = 10;

/** Gives the CPU time, up to this call, of any process and all that it has started. */
export function readCpuTimes() {
  const processes = readdirSync('/proc').flatMap((entry) => (/^\d+$/.test(entry) ? statOf(Number(entry)) : []));
  const cpuMs = (root: number | undefined): number =>
    sum(processes.map(({ pid, parent, ms }) => (pid === root ? ms : parent === root ? cpuMs(pid) : 0)));
  return cpuMs;
}

function statOf(pid: number) {
  try {
    const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1)!.split(' ').map(Number);
    return [{ pid, parent: fields[1], ms: sum(fields.slice(11, 15)) * MS_PER_TICK }];
  } catch {
    // It has just ended, and now counts with its parent.
    return [];
  }
}

/** The most resident memory that the process has ever had, in millions of bytes. */
export function peakMegabytes(pid: number | undefined) {
  const [, kibibytes] = /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8')) ?? [];
  return (Number(kibibytes) * 1024) / 1e6;
}
