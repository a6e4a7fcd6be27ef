import type { IncomingMessage, OutgoingHttpHeaders } from 'node:http';
import { Agent, request } from 'node:https';
import { parseLoosely, readBody } from './http.js';
import { scrub } from './scrub.js';
import { ApiError } from './status.js';

export interface Endpoint {
  url: string;
  /** The PEM certificate to trust. */
  ca: string;
  token: string;
}

export interface Reply<T> {
  status: number;
  body: T;
}

const MERGE_PATCH = 'application/merge-patch+json';
export const APPLY_PATCH = 'application/apply-patch+yaml';

/** A minimal Kubernetes client on kept-alive connections. All but `open` and `request` throw ApiError on a refusal. */
export class KubeClient {
  constructor(
    private readonly endpoint: Endpoint,
    private readonly identity: OutgoingHttpHeaders = {},
    private readonly agent: Agent = new Agent({ keepAlive: true, timeout: 60_000, ca: endpoint.ca }),
    private readonly clean: (json: string) => string = scrub,
  ) {}

  /** The same connections, with these headers on each request. */
  with(headers: OutgoingHttpHeaders): KubeClient {
    return new KubeClient(this.endpoint, { ...this.identity, ...headers }, this.agent, this.clean);
  }

  /** The same connections, with Shoots as they are stored, as a watch gives them. */
  unscrubbed(): KubeClient {
    return new KubeClient(this.endpoint, this.identity, this.agent, String);
  }

  /** Acts as a user who may do anything, but whom admission judges like anyone else. */
  asSuperuser(name: string): KubeClient {
    return this.with({ 'impersonate-user': name, 'impersonate-group': 'system:masters' });
  }

  open(method: string, path: string, headers: OutgoingHttpHeaders, body?: string | Buffer): Promise<IncomingMessage> {
    const length = body === undefined ? {} : { 'content-length': Buffer.byteLength(body) };
    const all = { authorization: `Bearer ${this.endpoint.token}`, ...this.identity, ...headers, ...length };
    return new Promise((resolve, reject) => {
      request(this.endpoint.url, { method, path, headers: all, agent: this.agent }, resolve)
        .on('error', reject)
        .end(body);
    });
  }

  async request<T = unknown>(method: string, path: string, body?: unknown, contentType?: string): Promise<Reply<T>> {
    const headers = { 'content-type': contentType ?? (method === 'PATCH' ? MERGE_PATCH : 'application/json') };
    const response = await this.open(method, path, headers, body === undefined ? undefined : JSON.stringify(body));
    return { status: response.statusCode ?? 0, body: parseLoosely(this.clean(String(await readBody(response)))) as T };
  }

  get<T = unknown>(path: string): Promise<T> {
    return this.expect('GET', path);
  }

  async list<T = unknown>(path: string): Promise<T[]> {
    return (await this.get<{ items: T[] }>(path)).items;
  }

  create<T = unknown>(path: string, body: object): Promise<T> {
    return this.expect('POST', path, body);
  }

  patch<T = unknown>(path: string, patch: object): Promise<T> {
    return this.expect('PATCH', path, patch);
  }

  apply<T = unknown>(path: string, body: object, fieldManager: string = 'dev-garden'): Promise<T> {
    return this.expect('PATCH', `${path}?fieldManager=${fieldManager}&force=true`, body, APPLY_PATCH);
  }

  delete<T = unknown>(path: string, options?: object): Promise<T> {
    return this.expect('DELETE', path, options);
  }

  close(): void {
    this.agent.destroy();
  }

  private async expect<T>(method: string, path: string, body?: object, contentType?: string): Promise<T> {
    const reply = await this.request<T & { message?: string; details?: object }>(method, path, body, contentType);
    if (reply.status < 300) return reply.body;
    throw new ApiError(
      reply.status,
      reply.body?.message ?? `${method} ${path} got ${reply.status}`,
      reply.body?.details,
    );
  }
}
