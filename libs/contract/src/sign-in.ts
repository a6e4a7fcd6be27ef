import { z } from 'zod';
import { line } from './common.js';

const WebUrl = (maxLength: number): z.ZodString =>
  line(maxLength).refine((url) => /^https?:\/\//.test(url) && URL.canParse(url), 'must be an http or https URL');

export const SignInMethods = z
  .object({ oidc: z.boolean().describe('Whether people can sign in through an identity provider.') })
  .meta({ id: 'SignInMethods' });
export type SignInMethods = z.output<typeof SignInMethods>;

const SignInChecks = z
  .strictObject({ codeVerifier: line(128), state: line(128), nonce: line(128) })
  .meta({ id: 'SignInChecks', description: 'Keep these to yourself, and send them back to finish the sign-in.' });

export const SignInStart = z
  .strictObject({ redirectUri: WebUrl(2000).describe('It must be registered with the identity provider.') })
  .meta({ id: 'SignInStart' });
export type SignInStart = z.output<typeof SignInStart>;

export const StartedSignIn = z
  .object({ url: z.string().describe('Open this in a browser.'), checks: SignInChecks })
  .meta({ id: 'StartedSignIn' });
export type StartedSignIn = z.output<typeof StartedSignIn>;

export const SignInFinish = z
  .strictObject({
    callbackUrl: WebUrl(16_000).describe('The whole address that the identity provider sent the browser back to.'),
    checks: SignInChecks,
  })
  .meta({ id: 'SignInFinish' });
export type SignInFinish = z.output<typeof SignInFinish>;

export const SignInRenewal = z.strictObject({ refreshToken: line(16_000) }).meta({ id: 'SignInRenewal' });
export type SignInRenewal = z.output<typeof SignInRenewal>;

export const SignIn = z
  .object({
    token: z.string().describe('The ID token. Send it as the bearer token.'),
    expiresInSeconds: z.number(),
    refreshToken: z.string().nullable().describe('Null if the identity provider gives none.'),
  })
  .meta({ id: 'SignIn' });
export type SignIn = z.output<typeof SignIn>;
