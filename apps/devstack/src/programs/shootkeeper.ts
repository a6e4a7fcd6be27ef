import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { withLoopbackAws } from './aws.js';
import { LOOPBACK } from './ports.js';
import { Program, type ProgramOptions } from './program.js';
import { answersOk } from './readiness.js';

export interface ServiceOptions extends Pick<ProgramOptions, 'name' | 'logFile' | 'onCrash'> {
  role: 'api' | 'worker';
  /** The command of another release. The default is this one's. */
  release?: string;
  host?: string;
  port: number;
  /** Read at each start, so a change takes effect on a restart. */
  env: NodeJS.ProcessEnv;
  /** What must answer before it counts as started. The default is `/readyz`. */
  probe?: '/readyz' | '/healthz';
}

/** A real api or worker process, run from the build as an operator would. */
export class Service extends Program {
  readonly url: string;
  readonly env: NodeJS.ProcessEnv;

  constructor({
    role,
    release = shootkeeperCommand(),
    host = LOOPBACK,
    port,
    probe = '/readyz',
    ...options
  }: ServiceOptions) {
    const url = urlOf(host, port);
    const env = {
      ...withLoopbackAws(options.env, `http://${LOOPBACK}:${port}/no-aws`),
      HOST: host,
      PORT: String(port),
    };
    super({
      name: role,
      ...options,
      command: process.execPath,
      args: [release, role],
      env,
      ready: () => answersOk(url + probe),
    });
    this.url = url;
    this.env = env;
  }
}

/** The path of `bin/shootkeeper.mjs`, which is at another distance from the source than from the build. */
export function shootkeeperCommand(): string {
  for (let folder = import.meta.dirname; folder !== dirname(folder); folder = dirname(folder)) {
    const command = join(folder, 'bin', 'shootkeeper.mjs');
    if (existsSync(command)) return command;
  }
  throw new Error(`Cannot find bin/shootkeeper.mjs above ${import.meta.dirname}. Install shootkeeper again.`);
}

function urlOf(host: string, port: number): string {
  if (host === '0.0.0.0' || host === '::') return `http://${LOOPBACK}:${port}`;
  return `http://${host.includes(':') ? `[${host}]` : host}:${port}`;
}
