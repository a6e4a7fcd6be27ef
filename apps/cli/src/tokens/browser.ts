import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Refusal } from '../errors.js';

const OPENERS: Partial<Record<NodeJS.Platform, [string, ...string[]]>> = {
  darwin: ['open'],
  win32: ['rundll32', 'url.dll,FileProtocolHandler'],
};

/** A failure is no error, since the address has been printed for the user to open. */
export function openBrowser(url: string): void {
  // The opener would also start a program for another kind of address.
  if (!/^https?:\/\//.test(url)) return;
  const [program, ...args] = OPENERS[process.platform] ?? ['xdg-open'];
  spawn(program, [...args, url], { stdio: 'ignore', detached: true })
    .on('error', () => {})
    .unref();
}

export interface Callback {
  redirectUri: string;
  /** The address that the browser comes back to with this `state`. */
  arrival(state: string, seconds: number): Promise<string>;
  close(): void;
}

/** Listens on the loopback address for the browser's return, as RFC 8252 lays out. */
export async function listenForCallback(port: number): Promise<Callback> {
  const server = createServer();
  await once(server.listen(port, '127.0.0.1'), 'listening').catch((cause: NodeJS.ErrnoException) => {
    throw new Refusal(`Cannot listen on 127.0.0.1:${port} (${cause.code}). Choose another port with --port.`, {
      cause,
    });
  });
  const redirectUri = `http://127.0.0.1:${(server.address() as AddressInfo).port}/callback`;
  const arrival = (state: string, seconds: number): Promise<string> =>
    new Promise((resolve, reject) => {
      setTimeout(
        () => reject(new Refusal('The browser did not come back in time. Try again.')),
        seconds * 1000,
      ).unref();
      server.on('request', (request, response) => {
        const url = URL.parse(request.url ?? '', redirectUri);
        response.setHeader('content-type', 'text/plain');
        if (url?.searchParams.get('state') !== state) response.writeHead(404).end('This is not the sign-in under way.');
        else
          response.end('You can close this tab and go back to the terminal.', () => resolve(redirectUri + url.search));
      });
    });
  return { redirectUri, arrival, close: () => server.close().closeAllConnections() };
}
