import { Agent, request, type IncomingMessage } from 'node:http';

/** A keep-alive client that costs far less CPU than `fetch`, since it shares the machine with what it measures. */
export class Api {
  constructor(
    readonly url: string,
    readonly token: string,
    private readonly agent = new Agent({ keepAlive: true, timeout: 4000 }),
  ) {}

  /** Another caller, on the same connections. */
  as(token: string) {
    return new Api(this.url, token, this.agent);
  }

  /** Resolves once the whole answer is in. A refusal throws, so that none passes for a fast answer. */
  async send(method: string, path: string, body?: object): Promise<Buffer[]> {
    const headers = { authorization: `Bearer ${this.token}`, ...(body && { 'content-type': 'application/json' }) };
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      request(this.url + path, { method, headers, agent: this.agent }, resolve)
        .on('error', reject)
        .end(body && JSON.stringify(body));
    });
    const answer = await response.toArray();
    if (response.statusCode! >= 300)
      throw new Error(`${method} ${path} got ${response.statusCode}: ${Buffer.concat(answer)}`);
    return answer;
  }

  async json(method: string, path: string, body?: object): Promise<any> {
    return JSON.parse(String(Buffer.concat(await this.send(method, path, body))));
  }

  close() {
    this.agent.destroy();
  }
}
