import { readdirSync, readFileSync } from 'node:fs';
import { sum } from '../statistics.js';

const MS_PER_TICK = 10;

const readProcesses = () => readdirSync('/proc').flatMap((entry) => (/^\d+$/.test(entry) ? statOf(Number(entry)) : []));

/** A process, and all that it has started. */
export function familyOf(root: number | undefined, processes = readProcesses()): number[] {
  return processes.flatMap(({ pid, parent }) => (pid === root ? pid : parent === root ? familyOf(pid, processes) : []));
}

/** Gives the CPU time, up to this call, of any process and all that it has started. */
export function readCpuTimes() {
  const processes = readProcesses();
  const times = new Map(processes.map(({ pid, ms }) => [pid, ms]));
  return (root: number | undefined) => sum(familyOf(root, processes).map((pid) => times.get(pid)!));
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
