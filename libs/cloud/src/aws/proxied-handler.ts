import { agentOptionsVia, proxyFor } from '@app/proxy';
import { NodeHttpHandler } from '@smithy/node-http-handler';

type Handle = NodeHttpHandler['handle'];

const TIMEOUTS = { connectionTimeout: 5000, socketTimeout: 30_000 };

/** Sends the SDK's requests through the proxy that `proxyFor` names. The SDK itself reads no proxy setting. */
export class ProxiedHandler extends NodeHttpHandler {
  constructor() {
    super(TIMEOUTS);
  }

  override handle(...[request, options]: Parameters<Handle>): ReturnType<Handle> {
    const proxy = proxyFor(new URL(`${request.protocol}//${request.hostname}:${request.port ?? ''}`));
    if (!proxy) return super.handle(request, options);
    const agent = { keepAlive: false, ...agentOptionsVia(proxy) };
    return new NodeHttpHandler({ ...TIMEOUTS, httpAgent: agent, httpsAgent: agent }).handle(request, options);
  }
}
