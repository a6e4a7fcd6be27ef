import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { DomainError } from '@app/commands';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { declareAccess } from '../auth/index.js';

/** dist/console, as seen from this file's place in dist/. */
const BUILT = fileURLToPath(new URL('../../../../console', import.meta.url));

/** The console's own routes. They are listed, so that a mistyped API route gets a problem and not a page. */
const PAGES = [
  '/',
  '/clusters',
  '/clusters/:id',
  '/clusters/:id/change',
  '/stuck',
  '/retained',
  '/leaks',
  '/approvals',
  '/rollouts',
  '/rollouts/:id',
  '/tenants',
  '/audit',
  '/sign-in',
];

/** The component library writes its theme into style elements, which the nonce admits. It admits no script. */
function contentSecurityPolicy(styleNonce: string): string {
  return [
    "default-src 'none'",
    "script-src 'self'",
    `style-src 'self' 'nonce-${styleNonce}'`,
    "img-src 'self' data:",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join('; ');
}

async function sendPage(_request: unknown, reply: FastifyReply): Promise<string> {
  const html = await readFile(join(BUILT, 'index.html'), 'utf8').catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'ENOENT' ? DomainError.notFound('The console is not built. Run `npm run build`.') : error;
  });
  const nonce = randomBytes(16).toString('base64');
  reply.type('text/html; charset=utf-8').headers({
    'content-security-policy': contentSecurityPolicy(nonce),
    'cache-control': 'no-store',
    'referrer-policy': 'no-referrer',
    'cross-origin-opener-policy': 'same-origin',
  });
  return html.replace('STYLE_NONCE', nonce);
}

export async function serveConsole(fastify: FastifyInstance): Promise<void> {
  await fastify.register(async (scope) => {
    declareAccess(scope, 'open');
    for (const page of PAGES) scope.get(page, sendPage);
    // Each file's name holds a hash of its content, so it never changes.
    await scope.register(fastifyStatic, {
      root: join(BUILT, 'assets'),
      prefix: '/assets/',
      index: false,
      preCompressed: true,
      immutable: true,
      maxAge: '365d',
      decorateReply: false,
    });
  });
}
