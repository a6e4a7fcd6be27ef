import http from 'node:http';
import https from 'node:https';
import { createSecureContext } from 'node:tls';
import { ExecPlugin } from './exec-plugin.js';
import { isLoopback, type Credential, type Profile } from './kubeconfig.js';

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
  private readonly plugin?: ExecPlugin;
  private current?: { credential: Credential; route: Route };

  /** `directory` is where a relative plugin command is looked for. */
  constructor(
    readonly profile: Profile,
    directory = '.',
  ) {
    if (profile.exec) this.plugin = new ExecPlugin(profile.exec, profile, directory);
  }

  async route(): Promise<Route> {
    const credential = this.plugin ? await this.plugin.credential() : this.profile.credential;
    if (this.current?.credential !== credential) {
      this.close();
      this.current = { credential, route: routeFor(this.profile, credential) };
    }
    return this.current.route;
  }

  rejected(route: Route): void {
    if (!this.plugin || route !== this.current?.route) return;
    this.plugin.expire();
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

function routeFor(profile: Profile, { token, cert, key }: Credential): Route {
  const server = new URL(profile.server);
  const options = { keepAlive: true, timeout: IDLE_TIMEOUT_MS, proxyEnv: proxyFor(profile, server) };
  const agent =
    server.protocol === 'http:'
      ? new http.Agent(options)
      : new https.Agent({
          ...options,
          secureContext: createSecureContext({ ca: profile.ca, cert, key }),
          rejectUnauthorized: !profile.insecure,
          ...(profile.serverName && { servername: profile.serverName }),
        });
  const headers: http.OutgoingHttpHeaders = { 'user-agent': 'shootkeeper' };
  if (token) headers.authorization = `Bearer ${token}`;
  if (profile.impersonate) {
    headers['impersonate-user'] = profile.impersonate.user;
    headers['impersonate-group'] = profile.impersonate.groups;
  }
  return { server, agent, headers, token };
}

/** As kubectl does: `proxy-url` always applies, and the environment's proxy never to this machine. */
function proxyFor({ proxyUrl }: Profile, server: URL): http.ProxyEnv | undefined {
  if (proxyUrl) return { HTTPS_PROXY: proxyUrl, HTTP_PROXY: proxyUrl };
  const { env } = process;
  const proxy = env.HTTPS_PROXY || env.https_proxy;
  if (!proxy || isLoopback(server)) return undefined;
  return { HTTPS_PROXY: proxy.includes('://') ? proxy : `http://${proxy}`, NO_PROXY: env.NO_PROXY || env.no_proxy };
}
