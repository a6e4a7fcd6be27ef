import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { exportJWK, generateKeyPair } from 'jose';
import Provider from 'oidc-provider';
import { ApiClient, bodyOf } from './api-client.js';

const CLIENT_ID = 'shootkeeper';
/** A native client may come back to any port of the loopback address. */
const CONSOLE_CALLBACK = 'http://127.0.0.1/sign-in';
const COMMAND_CALLBACK = 'http://127.0.0.1/callback';

const LOGIN_PAGE = `<!doctype html><title>Sign in</title><link rel="icon" href="data:,">
<form><label>User <input name="user"></label><button>Continue</button></form>`;

async function newKey() {
  const { privateKey } = await generateKeyPair('RS256', { extractable: true });
  return { ...(await exportJWK(privateKey)), kid: randomUUID() };
}

/** What the provider stores, kept across a rotation of its key. */
function storage() {
  const rows = new Map<string, any>();
  return (model: string) => ({
    upsert: async (id: string, payload: object) => void rows.set(model + id, payload),
    find: async (id: string) => rows.get(model + id),
    findByUid: async (uid: string) => [...rows.values()].find((row) => row.kind === model && row.uid === uid),
    consume: async (id: string) => void (rows.get(model + id).consumed = Math.floor(Date.now() / 1000)),
    destroy: async (id: string) => void rows.delete(model + id),
    revokeByGrantId: async (id: string) => rows.forEach((row, key) => row.grantId === id && rows.delete(key)),
  });
}

/** A real OpenID provider on loopback. `users` holds each user's groups, and may be changed while it runs. */
export async function startIdentityProvider(users: Record<string, string[]>, { clientSecret = '' } = {}) {
  // Idle connections stay open, so that no request races with the server closing one.
  const server = createServer({ keepAliveTimeout: 0 }, (request, response) => {
    if (!state.up) return void request.socket.destroy();
    void (request.url!.startsWith('/interaction/') ? logIn(request, response) : provider.callback()(request, response));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const state = { up: true, tokenSeconds: 600 };
  let keys = [await newKey()];
  const adapter = storage();
  let provider = createProvider();

  function createProvider() {
    return new Provider(url, {
      clients: [
        {
          client_id: CLIENT_ID,
          ...(clientSecret ? { client_secret: clientSecret } : { token_endpoint_auth_method: 'none' }),
          application_type: 'native',
          redirect_uris: [CONSOLE_CALLBACK, COMMAND_CALLBACK],
          grant_types: ['authorization_code', 'refresh_token'],
        },
      ],
      adapter,
      jwks: { keys },
      cookies: { keys: ['the-cookie-key-of-this-test'] },
      claims: { openid: ['sub'], email: ['email', 'email_verified'], groups: ['groups'] },
      conformIdTokenClaims: false,
      features: { devInteractions: { enabled: false } },
      pkce: { required: () => true },
      issueRefreshToken: () => true,
      rotateRefreshToken: true,
      ttl: {
        IdToken: () => state.tokenSeconds,
        ...{ AccessToken: 600, RefreshToken: 3600, Interaction: 600, Session: 3600, Grant: 3600 },
      },
      findAccount: (_context, sub) =>
        users[sub] && {
          accountId: sub,
          claims: () => ({ sub, email: `${sub}@example.com`, email_verified: true, groups: users[sub] }),
        },
    });
  }

  /** Takes any known user's name without a password, and gives consent along with it. */
  async function logIn(request: IncomingMessage, response: ServerResponse) {
    const accountId = new URL(request.url!, url).searchParams.get('user');
    if (accountId === null) return response.setHeader('content-type', 'text/html').end(LOGIN_PAGE);
    if (!users[accountId]) {
      return provider.interactionFinished(request, response, {
        error: 'access_denied',
        error_description: 'No such user',
      });
    }
    const grant = new provider.Grant({ accountId, clientId: CLIENT_ID });
    grant.addOIDCScope((await provider.interactionDetails(request, response)).params.scope);
    await provider.interactionFinished(request, response, {
      login: { accountId },
      consent: { grantId: await grant.save() },
    });
  }

  /** Does what a browser would do with a sign-in address, and gives the address that the provider sends it back to. */
  async function authorize(address: string, user: string) {
    const cookies = new Map<string, string>();
    while (address.startsWith(`${url}/`)) {
      const response = await fetch(address.includes('/interaction/') ? `${address}?user=${user}` : address, {
        redirect: 'manual',
        headers: { cookie: [...cookies.values()].join('; ') },
      });
      const page = await response.text();
      if (!response.headers.has('location')) throw new Error(`The provider answered ${response.status}: ${page}`);
      for (const cookie of response.headers.getSetCookie()) cookies.set(cookie.split('=')[0], cookie.split(';')[0]);
      address = new URL(response.headers.get('location')!, url).href;
    }
    return address;
  }

  return {
    url,
    users,
    /** While `up` is false, every connection is dropped. `tokenSeconds` is the life of the next ID tokens. */
    state,
    /** The settings of an api that signs people in here by group. */
    env: {
      SHOOTKEEPER_OIDC_ISSUER: url,
      SHOOTKEEPER_OIDC_CLIENT_ID: CLIENT_ID,
      SHOOTKEEPER_OIDC_CLIENT_SECRET: clientSecret,
      SHOOTKEEPER_OIDC_GROUPS_CLAIM: 'groups',
    },
    authorize,
    /** A whole sign-in through the api at `apiUrl`. */
    async signIn(apiUrl: string, user: string): Promise<{ token: string; refreshToken: string }> {
      const api = new ApiClient(apiUrl, null);
      const started = bodyOf(await api.post('/v1/sign-in/start', { redirectUri: COMMAND_CALLBACK }), 200);
      const callbackUrl = await authorize(started.url, user);
      return bodyOf(await api.post('/v1/sign-in/finish', { callbackUrl, checks: started.checks }), 200);
    },
    /** Signs with a fresh key from now on. The earlier keys stay published unless they are retired. */
    async rotateKey({ retire = false } = {}) {
      keys = [await newKey(), ...(retire ? [] : keys)];
      provider = createProvider();
    },
    close: () => void server.close().closeAllConnections(),
  };
}

export type IdentityProvider = Awaited<ReturnType<typeof startIdentityProvider>>;
