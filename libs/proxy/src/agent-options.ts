import type { AgentOptions } from 'node:http';

/** Makes one of Node's own agents send everything through `proxy`, or directly if there is none. */
export function agentOptionsVia(proxy: string | undefined): AgentOptions {
  return proxy ? { proxyEnv: { HTTPS_PROXY: proxy, HTTP_PROXY: proxy } } : {};
}
