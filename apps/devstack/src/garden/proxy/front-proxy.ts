import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from 'node:http';
import { WRITE_ID, type AdmissionWebhook } from '../admission/webhook.js';
import type { Clusters } from '../inside/clusters.js';
import type { KubeClient } from '../kube/client.js';
import { errorReply, jsonReply, parseLoosely, readBody, send, type RawReply } from '../kube/http.js';
import { collect, forwardedHeaders, relayWatch } from '../kube/relay.js';
import { routeOf } from '../kube/route.js';
import { scrub } from '../kube/scrub.js';
import { ApiError, failure, ignoring } from '../kube/status.js';
import { shootPath, type Shoot } from '../shoot.js';
import { isShootWrite, type AuditEntry, type AuditLog, type GardenRequest } from './audit.js';
import { injectedReply, type Interceptor, type Interference } from './faults.js';
import { isKubeconfigRequest, issueKubeconfig } from './kubeconfig-requests.js';
import { ADMIN_USER, type Users } from './users.js';

interface Parts {
  root: KubeClient;
  users: Users;
  audit: AuditLog;
  admission: AdmissionWebhook;
  clusters: Clusters;
}

interface Call {
  entry: AuditEntry;
  incoming: IncomingMessage;
  body: Buffer;
}

const AGGREGATED_API = /^\/apis\/[^/]+\.gardener\.cloud\//;
/** kube-apiserver answers in plain text for an aggregated API that is down. */
const AGGREGATOR_REFUSAL: Interference = { respond: { status: 503, body: 'service unavailable\n' } };

/** A whole reply, or a watch that has begun. */
type Answer = RawReply | { status: 200; stream: IncomingMessage };

/** The garden's address: it authenticates, lets hooks interfere, forwards as that user, and logs. */
export class FrontProxy {
  private readonly interceptors = new Set<Interceptor>();
  private readonly watches = new Map<ServerResponse, { silent: boolean }>();
  private writeCount = 0;
  private isGardenerDown = false;

  constructor(private readonly parts: Parts) {}

  intercept(interceptor: Interceptor): () => void {
    this.interceptors.add(interceptor);
    return () => void this.interceptors.delete(interceptor);
  }

  expireWatches(): void {
    const event = `${JSON.stringify({ type: 'ERROR', object: failure(410, 'too old resource version') })}\n`;
    for (const response of this.watches.keys()) if (!response.writableEnded) response.end(event);
  }

  setGardenerDown(isDown: boolean): void {
    this.isGardenerDown = isDown;
    if (isDown) for (const response of this.watches.keys()) response.destroy();
  }

  silenceWatches(): void {
    for (const watch of this.watches.values()) watch.silent = true;
  }

  countSilentWatches(): number {
    return [...this.watches.values()].filter(({ silent }) => silent).length;
  }

  async handle(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const { name: user, isRevoked } = this.parts.users.identify(incoming);
    const body = await readBody(incoming);
    const request = describe(incoming, user, body);
    const fault = user === ADMIN_USER ? {} : await this.interference(request);
    const entry: AuditEntry = { time: new Date().toISOString(), ...request, code: 0 };

    let answer: Answer | undefined;
    if (fault.dropRequest || fault.respond) {
      entry.injected = true;
      answer = fault.respond && injectedReply(fault.respond);
    } else if (isRevoked) answer = errorReply(new ApiError(401, 'Unauthorized'));
    else answer = await this.serve({ entry, incoming, body }).catch(errorReply);
    entry.code = answer?.status ?? 0;
    if (user !== ADMIN_USER) this.parts.audit.record(entry);

    await fault.after?.(entry);
    if (!answer || fault.dropReply) response.destroy();
    if (answer && 'stream' in answer) this.relay(answer.stream, response, user);
    else if (answer && !response.destroyed) send(response, answer);
  }

  private async interference(request: GardenRequest): Promise<Interference> {
    if (this.isGardenerDown && AGGREGATED_API.test(request.url)) return AGGREGATOR_REFUSAL;
    for (const interceptor of [...this.interceptors]) {
      const interference = await interceptor(request);
      if (interference) return interference;
    }
    return {};
  }

  private async serve(call: Call): Promise<Answer> {
    const { root, clusters, audit } = this.parts;
    if (isKubeconfigRequest(call.entry)) return jsonReply(201, await issueKubeconfig(call.entry, root, clusters));
    if (isShootWrite(call.entry) && audit.mode === 'full') return this.witness(call);
    const upstream = await this.forward(call);
    const isWatching = call.entry.verb === 'watch' && upstream.statusCode === 200;
    return isWatching ? { status: 200, stream: upstream } : collect(upstream, scrub);
  }

  /** Admission sees the very version that a write replaces; a read before the write could be out of date. */
  private async witness(call: Call): Promise<RawReply> {
    const { entry } = call;
    const { observers } = this.parts.admission;
    const id = String(++this.writeCount);
    observers.set(id, (stored) => (entry.before = JSON.parse(scrub(JSON.stringify(stored))) as Shoot | null));
    const upstream = await this.forward(call, { [`impersonate-extra-${WRITE_ID}`]: id }).finally(() =>
      observers.delete(id),
    );
    const reply = await collect(upstream, scrub);
    if (entry.before === undefined || reply.status === 409) entry.before = await this.stored(entry);
    const result = parseLoosely(String(reply.body)) as Shoot | undefined;
    if (reply.status >= 300 || entry.dryRun) entry.after = entry.before;
    else entry.after = result?.kind === 'Shoot' ? result : null;
    return reply;
  }

  private async stored({ namespace, name }: GardenRequest): Promise<Shoot | null> {
    if (!namespace || !name) return null;
    const path = shootPath(namespace, encodeURIComponent(name));
    return (await this.parts.root.get<Shoot>(path).catch(ignoring(400, 404))) ?? null;
  }

  private forward({ entry, incoming, body }: Call, extra: OutgoingHttpHeaders = {}): Promise<IncomingMessage> {
    const { root } = this.parts;
    const client =
      entry.user === ADMIN_USER ? root.asSuperuser(ADMIN_USER) : root.with({ 'impersonate-user': entry.user });
    return client.open(incoming.method ?? 'GET', entry.url, { ...forwardedHeaders(incoming), ...extra }, body);
  }

  private relay(stream: IncomingMessage, response: ServerResponse, user: string): void {
    const watch = { silent: false };
    if (user !== ADMIN_USER && !response.destroyed) this.watches.set(response, watch);
    response.once('close', () => this.watches.delete(response));
    relayWatch(stream, response, scrub, () => watch.silent);
  }
}

function describe({ method = 'GET', url = '/', headers }: IncomingMessage, user: string, raw: Buffer): GardenRequest {
  const { api, query, ...route } = routeOf(method, url);
  const body = parseLoosely(String(raw));
  const name = route.name ?? (body as Partial<Shoot> | undefined)?.metadata?.name;
  const dryRun = query.has('dryRun') || Boolean((body as { dryRun?: string[] } | undefined)?.dryRun?.length);
  return { user, ...route, name, url, contentType: headers['content-type'], dryRun, body };
}
