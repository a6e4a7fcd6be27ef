import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { log } from '@app/telemetry';
import { Endpoint, type Route, type RouteSource } from './endpoint.js';
import { codeOf } from './failures.js';
import { KubeconfigError, parseKubeconfig, problemOf } from './kubeconfig.js';

/** Polled rather than watched, because Kubernetes rotates a mounted Secret by swapping a symbolic link above it. */
const POLL_MS = 1000;

/** A kubeconfig on disk, followed as it and the files that it names are rotated. */
export class KubeconfigFile implements RouteSource {
  private endpoint: Endpoint;
  private contents = new Map<string, Buffer>();
  private lastProblem?: string;
  private readonly timer: NodeJS.Timeout;

  constructor(
    private readonly path: string,
    private readonly onOtherServer: () => void,
  ) {
    try {
      this.endpoint = this.load();
    } catch (error) {
      throw new KubeconfigError(`Cannot use the kubeconfig ${path}: ${problemOf(error)}.`);
    }
    this.timer = setInterval(() => this.reloadIfChanged(), POLL_MS).unref();
  }

  get namespace(): string | undefined {
    return this.endpoint.kubeContext.namespace;
  }

  route(): Promise<Route> {
    return this.endpoint.route();
  }

  rejected(route: Route): void {
    this.endpoint.rejected(route);
    this.reloadIfChanged();
  }

  close(): void {
    clearInterval(this.timer);
    this.endpoint.close();
  }

  private load(): Endpoint {
    const contents = new Map<string, Buffer>();
    const directory = dirname(resolve(this.path));
    const read = (file: string): Buffer => {
      const absolute = resolve(directory, file);
      const bytes = readBytes(absolute);
      contents.set(absolute, bytes);
      return bytes;
    };
    const kubeContext = parseKubeconfig(read(resolve(this.path)), read);
    this.contents = contents;
    return new Endpoint(kubeContext, directory);
  }

  private reloadIfChanged(): void {
    const previous = this.endpoint;
    try {
      if ([...this.contents].every(([file, bytes]) => readBytes(file).equals(bytes))) return;
      this.endpoint = this.load();
    } catch (error) {
      const problem = problemOf(error);
      if (problem !== this.lastProblem) log.warn({ path: this.path, problem }, 'Keeping the last usable kubeconfig');
      this.lastProblem = problem;
      return;
    }
    this.lastProblem = undefined;
    previous.close();
    log.info({ path: this.path }, 'Reloaded the kubeconfig');
    const [was, now] = [previous.kubeContext.cluster, this.endpoint.kubeContext.cluster];
    const serverFields = ['server', 'caData', 'tlsServerName', 'proxyUrl'] as const;
    if (serverFields.some((field) => was[field] !== now[field])) this.onOtherServer();
  }
}

function readBytes(file: string): Buffer {
  try {
    return readFileSync(file);
  } catch (error) {
    throw new KubeconfigError(`${file} cannot be read (${codeOf(error)})`);
  }
}
