export { agentOptionsVia } from './agent-options.js';
export { isLoopback, proxyFor } from './proxy-for.js';
export { proxiedFetch } from './proxied-fetch.js';
