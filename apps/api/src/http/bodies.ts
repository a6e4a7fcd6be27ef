import { DocumentError, LIMITS, parseDocuments } from '@app/contract';
import { UnsupportedMediaTypeException } from '@nestjs/common';
import type { FastifyInstance, FastifyRequest } from 'fastify';

declare module 'fastify' {
  interface FastifyRequest {
    bodyBytes?: number;
  }
}

const JSON_TYPE = /^application\/((?!json-patch\+|strategic-merge-patch\+)[\w.-]+\+)?json$/;
const YAML_TYPE = /^(application|text)\/(x-|[\w.-]+\+)?ya?ml$/;

function readBody(request: FastifyRequest, bytes: Buffer): unknown {
  request.bodyBytes = bytes.length;
  // Many clients send a content type even with no body.
  if (bytes.length === 0 || request.is404) return undefined;
  const [mediaType = ''] = (request.headers['content-type'] ?? '').toLowerCase().split(/\s*;/);
  const jsonOnly = JSON_TYPE.test(mediaType);
  if (!jsonOnly && !YAML_TYPE.test(mediaType)) throw new UnsupportedMediaTypeException();

  const documents = parseDocuments(bytes, { jsonOnly, maxYamlTokens: LIMITS.yamlTokens });
  if (documents.length <= 1) return documents[0];
  throw new DocumentError(`it holds ${documents.length} documents, and a request takes one; send each by itself`);
}

export function acceptJsonAndYaml(fastify: FastifyInstance): void {
  fastify.decorateRequest('bodyBytes');
  fastify.removeAllContentTypeParsers();
  fastify.addContentTypeParser('*', { parseAs: 'buffer' }, (request: FastifyRequest, bytes: Buffer) =>
    Promise.try(readBody, request, bytes),
  );
}
