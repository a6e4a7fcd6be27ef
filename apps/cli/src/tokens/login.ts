import { type Schemas, unwrap } from '@app/client';
import { InvalidArgumentError } from 'commander';
import { apiUrl, clientWith } from '../api/connect.js';
import { SavedLogin } from '../api/saved-login.js';
import type { CliCommand } from '../terminal/command.js';
import { oneLine, print, tell, warn } from '../terminal/text.js';

const WAIT_SECONDS = 600;

interface LoginOptions {
  tenant?: string;
  port: number;
  browser: boolean;
}

function toPort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535) throw new InvalidArgumentError('Give a port from 0 to 65535.');
  return Number(text);
}

export function registerLogin(program: CliCommand): void {
  program
    .command('login')
    .description('sign in to the api at SHOOTKEEPER_URL through your identity provider')
    .option('--tenant <tenant>', 'the tenant to act in, if you belong to several')
    .option('--port <port>', 'where the browser comes back to on 127.0.0.1; 0 takes any free port', toPort, 8765)
    .option('--no-browser', 'only print the address to open')
    .examples('shootkeeper login', 'shootkeeper login --tenant payments --no-browser')
    .action(login);

  program
    .command('logout')
    .description('forget your login to the api at SHOOTKEEPER_URL')
    .examples('shootkeeper logout')
    .action(() => {
      const saved = new SavedLogin(apiUrl());
      print(saved.exists() ? 'You are signed out.' : 'You were not signed in.');
      saved.remove();
    });
}

async function signInWithBrowser({ port, browser }: LoginOptions): Promise<Schemas['SignIn']> {
  const { listenForCallback, openBrowser } = await import('./browser.js');
  const api = clientWith('');
  const callback = await listenForCallback(port);
  try {
    const { url, checks } = await unwrap(
      api.POST('/v1/sign-in/start', { body: { redirectUri: callback.redirectUri } }),
    );
    const arrival = callback.arrival(checks.state, WAIT_SECONDS);
    tell(`To sign in, open this address in a browser on this machine:\n${oneLine(url)}`);
    if (browser) openBrowser(url);
    return await unwrap(api.POST('/v1/sign-in/finish', { body: { callbackUrl: await arrival, checks } }));
  } finally {
    callback.close();
  }
}

async function login(options: LoginOptions): Promise<void> {
  const { tenant = null } = options;
  const signIn = await signInWithBrowser(options);
  const answer = await clientWith(signIn.token, tenant).GET('/v1/me');
  const me = answer.error?.code === 'tenant_required' ? null : await unwrap(answer);
  new SavedLogin(apiUrl()).save(signIn, tenant);

  print(
    me
      ? oneLine(`You are signed in as ${me.name}: ${me.role} of ${me.tenant ?? 'every tenant'}.`)
      : 'You are signed in.',
  );
  const grants = (me ?? answer.error)?.grants as Schemas['Grant'][] | undefined;
  const tenants = grants?.flatMap((grant) => grant.tenant ?? []).join(', ');
  if (tenants) tell(oneLine(`To pick a tenant, set SHOOTKEEPER_TENANT to one of these: ${tenants}.`));
  if (process.env.SHOOTKEEPER_TOKEN?.trim())
    warn('Commands use SHOOTKEEPER_TOKEN, not this login, until you unset it.');
}
