import { DomainError } from '@app/commands';
import type { SignIn, SignInFinish, SignInMethods, SignInRenewal, SignInStart, StartedSignIn } from '@app/contract';
import { describeError } from '@app/telemetry';
import { Injectable } from '@nestjs/common';
import * as openid from 'openid-client';
import { Problem } from '../http/index.js';
import { Authenticator } from './authenticator.js';
import type { OidcIssuer } from './oidc-issuer.js';

/** Many providers refuse a scope that they do not know, so only those that the provider lists are asked for. */
const USEFUL_SCOPES = ['email', 'profile', 'groups', 'offline_access'];

/** The codes of openid-client for an answer that is no verdict, such as a proxy's error page. */
const NO_VERDICT = [
  'OAUTH_TIMEOUT',
  'OAUTH_RESPONSE_IS_NOT_CONFORM',
  'OAUTH_RESPONSE_IS_NOT_JSON',
  'OAUTH_PARSE_ERROR',
];

const failed = (why: string): Problem => new Problem(401, 'sign_in_failed', `The sign-in failed: ${why}`);

function problemOf(error: unknown, issuer: OidcIssuer): Problem {
  if (error instanceof openid.AuthorizationResponseError || error instanceof openid.ResponseBodyError) {
    const verdict = [error.error, error.error_description].filter(Boolean).join(': ').slice(0, 500);
    return failed(`the identity provider said "${verdict}".`);
  }
  if (error instanceof openid.WWWAuthenticateChallengeError) {
    return failed("the identity provider refused shootkeeper's client id or client secret. Tell an admin.");
  }
  if (error instanceof openid.ClientError && error.code && !NO_VERDICT.includes(error.code)) {
    return failed(`${describeError(error.cause)}. Start again.`);
  }
  return issuer.unavailable(error);
}

/**
 * The authorization code flow with PKCE, for the console and the command alike. The caller keeps what is needed between
 * the steps, so any api can serve each step, and nothing is stored.
 */
@Injectable()
export class SignInService {
  constructor(private readonly authenticator: Authenticator) {}

  methods(): SignInMethods {
    return { oidc: Boolean(this.authenticator.issuer?.settings.client) };
  }

  async start({ redirectUri }: SignInStart): Promise<StartedSignIn> {
    const issuer = this.issuer();
    const client = await issuer.client();
    const offered = USEFUL_SCOPES.filter((scope) => client.serverMetadata().scopes_supported?.includes(scope));
    const checks = {
      codeVerifier: openid.randomPKCECodeVerifier(),
      state: openid.randomState(),
      nonce: openid.randomNonce(),
    };
    const url = openid.buildAuthorizationUrl(client, {
      redirect_uri: redirectUri,
      scope: [...new Set(['openid', ...(issuer.settings.client?.scopes ?? offered)])].join(' '),
      state: checks.state,
      nonce: checks.nonce,
      code_challenge: await openid.calculatePKCECodeChallenge(checks.codeVerifier),
      code_challenge_method: 'S256',
    });
    return { url: url.href, checks };
  }

  finish({ callbackUrl, checks }: SignInFinish): Promise<SignIn> {
    const expected = {
      pkceCodeVerifier: checks.codeVerifier,
      expectedState: checks.state,
      expectedNonce: checks.nonce,
    };
    return this.obtain((client) => openid.authorizationCodeGrant(client, new URL(callbackUrl), expected));
  }

  async renew({ refreshToken }: SignInRenewal): Promise<SignIn> {
    const renewed = await this.obtain((client) => openid.refreshTokenGrant(client, refreshToken));
    return { ...renewed, refreshToken: renewed.refreshToken ?? refreshToken };
  }

  private async obtain(
    grant: (
      client: openid.Configuration,
    ) => Promise<openid.TokenEndpointResponse & openid.TokenEndpointResponseHelpers>,
  ): Promise<SignIn> {
    const issuer = this.issuer();
    const tokens = await grant(await issuer.client()).catch((error: unknown) => {
      throw problemOf(error, issuer);
    });
    const claims = tokens.claims();
    if (!tokens.id_token || !claims) throw failed('the identity provider sent no ID token. Start again.');
    const expiresInSeconds = claims.exp - Math.floor(Date.now() / 1000);
    return { token: tokens.id_token, expiresInSeconds, refreshToken: tokens.refresh_token ?? null };
  }

  private issuer(): OidcIssuer {
    const { issuer } = this.authenticator;
    if (issuer?.settings.client) return issuer;
    const detail =
      'This installation has no sign-in through an identity provider. Use a token, or ask an admin to set SHOOTKEEPER_OIDC_CLIENT_ID.';
    throw DomainError.conflict('sign_in_not_configured', detail);
  }
}
