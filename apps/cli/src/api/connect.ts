import { type Client, createClient } from '@app/client';
import { Refusal } from '../errors.js';

/** Long enough for the largest batch that a command sends. */
const ANSWER_TIMEOUT_MS = 120_000;

/** A client of the api that SHOOTKEEPER_URL and SHOOTKEEPER_TOKEN name. */
export function connect(): Client {
  const url = URL.parse(process.env.SHOOTKEEPER_URL ?? '');
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search || url.hash) {
    throw new Refusal("Set SHOOTKEEPER_URL to the api's address alone, such as https://shootkeeper.example.com.");
  }
  const token = process.env.SHOOTKEEPER_TOKEN?.trim();
  if (!token) throw new Refusal('Set SHOOTKEEPER_TOKEN. An admin makes a token with `shootkeeper token create`.');
  return createClient({ url: url.href, token, fetch: fetchJson });
}

async function fetchJson(request: Request): Promise<Response> {
  const signal = AbortSignal.any([request.signal, AbortSignal.timeout(ANSWER_TIMEOUT_MS)]);
  // A followed redirect would turn a POST into a GET, which then seems to succeed.
  const response = await fetch(request, { signal, redirect: 'manual' });
  if (response.ok && response.status !== 204 && !response.headers.get('content-type')?.includes('json')) {
    throw new Error('something else answers there, and not with JSON');
  }
  // Read here, so that an answer that breaks off counts as a lost connection.
  await response.clone().arrayBuffer();
  return response;
}
