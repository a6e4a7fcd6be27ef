import { Agent, fetch, Pool, ProxyAgent, type RequestInit as UndiciInit } from 'undici';
import { proxyFor } from './proxy-for.js';

/** It picks the way for each origin, so a redirect is judged by itself. */
const dispatcher = new Agent({
  factory(origin, options) {
    const uri = proxyFor(new URL(origin));
    // Proxies commonly refuse a tunnel to port 80, so plain HTTP is forwarded, as Go does.
    return uri ? new ProxyAgent({ uri, proxyTunnel: false }) : new Pool(origin, options);
  },
});

/** `fetch`, through the proxy that `proxyFor` names. */
export function proxiedFetch(url: string | URL, init?: RequestInit): Promise<Response> {
  return fetch(url, { ...(init as UndiciInit), dispatcher });
}
