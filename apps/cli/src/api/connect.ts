import { type Client, type ClientOptions, createClient } from '@app/client';
import { Refusal } from '../errors.js';
import { SavedLogin } from './saved-login.js';

/** Long enough for the largest batch that a command sends. */
const ANSWER_TIMEOUT_MS = 120_000;

export function apiUrl(): string {
  const url = URL.parse(process.env.SHOOTKEEPER_URL ?? '');
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search || url.hash) {
    throw new Refusal("Set SHOOTKEEPER_URL to the api's address alone, such as https://shootkeeper.example.com.");
  }
  return url.href.replace(/\/+$/, '');
}

/** A client that acts with `token` and, if one is given, in `tenant`. Open routes take the empty token. */
export function clientWith(token: ClientOptions['token'], tenant?: string | null): Client {
  const client = createClient({ url: apiUrl(), token, fetch: fetchJson });
  if (tenant)
    client.use({ onRequest: ({ request }) => request.headers.set('Shootkeeper-Tenant', encodeURIComponent(tenant)) });
  return client;
}

/** A client of the api at SHOOTKEEPER_URL. It acts with SHOOTKEEPER_TOKEN, or else with the saved login. */
export function connect(): Client {
  const login = new SavedLogin(apiUrl());
  const token = process.env.SHOOTKEEPER_TOKEN?.trim();
  if (token) return clientWith(token);
  if (!login.exists()) {
    throw new Refusal(
      'Set SHOOTKEEPER_TOKEN, or run `shootkeeper login`. An admin makes a token with `shootkeeper token create`.',
    );
  }
  return clientWith(() => login.token(clientWith('')), process.env.SHOOTKEEPER_TENANT || login.read().tenant);
}

async function fetchJson(request: Request): Promise<Response> {
  const signal = AbortSignal.any([request.signal, AbortSignal.timeout(ANSWER_TIMEOUT_MS)]);
  // A followed redirect would turn a POST into a GET, which then seems to succeed.
  const response = await fetch(request, { signal, redirect: 'manual' });
  const expected = request.headers.get('accept') === 'text/plain' ? 'text/plain' : 'json';
  if (response.ok && response.status !== 204 && !response.headers.get('content-type')?.includes(expected)) {
    throw new Error('something else answers there, and not with JSON');
  }
  // Read here, so that an answer that breaks off counts as a lost connection.
  await response.clone().arrayBuffer();
  return response;
}
