import { revisionOf } from '@app/commands';
import type { Cluster } from '@app/lifecycle';
import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';

export function etagOf(cluster: Cluster): string {
  return `"${revisionOf(cluster)}"`;
}

/** The revisions that `If-Match` names, or undefined if any will do. */
export const IfMatch = createParamDecorator((_data: unknown, context: ExecutionContext): string[] | undefined => {
  const header = context.switchToHttp().getRequest<FastifyRequest>().headers['if-match'];
  const tags = header?.split(',').map((tag) => tag.trim());
  if (!tags || tags.includes('*')) return undefined;
  // A proxy that compresses answers marks their ETags as weak.
  return tags.flatMap((tag) => /^(?:W\/)?"(.*)"$/.exec(tag)?.[1] ?? []);
});
