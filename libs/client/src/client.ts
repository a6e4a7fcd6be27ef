import createFetchClient, { type Client as FetchClient } from 'openapi-fetch';
import { ConnectionError } from './problems.js';
import type { paths } from './schema.js';

export type Client = FetchClient<paths>;

export interface ClientOptions {
  /** Where the api is, such as `https://shootkeeper.example.com`. */
  url: string;
  /** A function is asked before each request, for tokens that expire. */
  token: string | (() => string | Promise<string>);
  fetch?: (request: Request) => Promise<Response>;
}

/**
 * Node links a signal to its connection only for as long as the request is referred to. Without this, a stream would
 * no longer end on its signal after the next garbage collection.
 */
const requestsBeingAnswered = new WeakMap<ReadableStream, Request>();

/** A client with a method for each HTTP verb. Pass a call to `unwrap` for its body, or a `ProblemError`. */
export function createClient({ url, token, fetch }: ClientOptions): Client {
  const baseUrl = url.replace(/\/+$/, '');
  const client = createFetchClient<paths>({ baseUrl, fetch });
  client.use({
    async onRequest({ request }) {
      const current = (typeof token === 'string' ? token : await token()).trim();
      // `Headers` would refuse it too, but with the token in its message.
      if (/[^\x21-\x7e]/.test(current)) throw new Error('The token must be printable ASCII without spaces.');
      request.headers.set('Authorization', `Bearer ${current}`);
    },
    onResponse({ request, response }) {
      if (response.body) requestsBeingAnswered.set(response.body, request);
    },
    onError: ({ request, error }) => (request.signal.aborted ? undefined : new ConnectionError(baseUrl, error)),
  });
  return client;
}
