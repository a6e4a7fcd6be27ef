import { randomUUID } from 'node:crypto';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import { serve } from './in-process-api.js';

export const AUDIENCE = 'shootkeeper';

export async function newKey() {
  const { privateKey, publicKey } = await generateKeyPair('ES256');
  return { privateKey, jwk: { ...(await exportJWK(publicKey)), kid: randomUUID() as string } };
}

/** An OIDC issuer: discovery, keys, and tokens with any claims. */
export async function startIssuer() {
  const state = { key: await newKey(), up: true };
  const server = await serve((request, response) => {
    const body =
      request.url === '/keys' ? { keys: [state.key.jwk] } : { issuer: server.url, jwks_uri: `${server.url}/keys` };
    const found = ['/keys', '/.well-known/openid-configuration'].includes(request.url!);
    response.writeHead(!state.up ? 503 : found ? 200 : 404).end(JSON.stringify(body));
  });
  const sign = (claims: Record<string, unknown>, key = state.key): Promise<string> =>
    new SignJWT({ iss: server.url, aud: AUDIENCE, sub: 'user-1', exp: Math.floor(Date.now() / 1000) + 600, ...claims })
      .setProtectedHeader({ alg: 'ES256', kid: key.jwk.kid })
      .sign(key.privateKey);
  return { ...server, state, sign };
}
