import http from 'node:http';
import https from 'node:https';
import { createSecureContext } from 'node:tls';
import { isDeepStrictEqual } from 'node:util';
import { agentOptionsVia, proxyFor } from '@app/proxy';
import { Credentials, type RequestAuth } from './credentials.js';
import type { KubeContext } from './kubeconfig.js';

/** Below the idle limit of common load balancers, so that we close a connection before they do. */
const IDLE_TIMEOUT_MS = 30_000;

/** All that one request needs to reach the server and be recognised. */
export interface Route {
  server: URL;
  agent: http.Agent;
  headers: http.OutgoingHttpHeaders;
  token?: string;
}

export interface RouteSource {
  route(): Promise<Route>;
  /** Called after a 401, so that the next route has newer credentials if there are any. */
  rejected(route: Route): void;
  close(): void;
}

/** One server as one user, over kept-alive HTTP/1.1 connections. */
export class Endpoint implements RouteSource {
  private credentials: Credentials;
  private current?: { auth: RequestAuth; route: Route };

  /** `directory` is where a relative plugin command is looked for. */
  constructor(
    readonly kubeContext: KubeContext,
    private readonly directory = '.',
  ) {
    this.credentials = new Credentials(kubeContext, directory);
  }

  async route(): Promise<Route> {
    const auth = await this.credentials.current();
    if (!this.current || !isDeepStrictEqual(this.current.auth, auth)) {
      this.close();
      this.current = { auth, route: routeFor(this.kubeContext, auth) };
    }
    return this.current.route;
  }

  rejected(route: Route): void {
    if (!this.kubeContext.user.exec || route !== this.current?.route) return;
    this.credentials = new Credentials(this.kubeContext, this.directory);
    this.close();
  }

  /** Requests under way may finish; their connections close then. */
  close(): void {
    if (!this.current) return;
    this.current.route.agent.maxFreeSockets = 0;
    dropIdleConnections(this.current.route.agent);
    this.current = undefined;
  }
}

export function dropIdleConnections(agent: http.Agent): void {
  for (const socket of Object.values(agent.freeSockets).flat()) socket?.destroy();
}

function routeFor({ cluster, impersonateGroups }: KubeContext, { ca, cert, key, token, ...auth }: RequestAuth): Route {
  const server = new URL(cluster.server);
  // As with kubectl, `proxy-url` always applies.
  const proxy = cluster.proxyUrl || proxyFor(server);
  const options = { keepAlive: true, timeout: IDLE_TIMEOUT_MS, ...agentOptionsVia(proxy) };
  const agent =
    server.protocol === 'http:'
      ? new http.Agent(options)
      : new https.Agent({
          ...options,
          secureContext: createSecureContext({ ca, cert, key }),
          rejectUnauthorized: !cluster.skipTLSVerify,
          ...(cluster.tlsServerName && { servername: cluster.tlsServerName }),
        });
  const headers = { ...auth.headers, 'user-agent': 'shootkeeper', 'impersonate-group': impersonateGroups };
  return { server, agent, headers, token };
}
