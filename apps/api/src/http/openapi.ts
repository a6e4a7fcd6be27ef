import { MAY_GAIN_VALUES, ProblemDetails } from '@app/contract';
import type { INestApplication } from '@nestjs/common';
import { DocumentBuilder, type OpenAPIObject, SwaggerModule } from '@nestjs/swagger';
import { BROKER_PATH } from './broker-errors.js';
import { PROBLEM_CONTENT } from './endpoint.js';

type PathItem = OpenAPIObject['paths'][string];
type Operation = NonNullable<PathItem['get']> & { 'x-access'?: string; 'x-holds-secret'?: boolean };

const METHODS = ['get', 'put', 'post', 'patch', 'delete'] as const;

const DESCRIPTION = `Creates and deletes Gardener clusters, and forces a deletion only with cause.

- Send \`Authorization: Bearer\` with a token. Each operation names the least role that it needs as \`x-access\`. \
Another tenant's cluster is 404.
- Someone who has roles in several tenants picks one with the header \`Shootkeeper-Tenant\`, percent-encoded.
- Bodies are JSON or YAML, up to 1 MiB. Unknown fields are refused by name, except inside a Shoot \`spec\`.
- Errors are \`application/problem+json\`, with a stable \`code\` and a \`detail\` that says what to do.
- Lists are \`{items, next}\`, oldest first. Send \`next\` as \`cursor\` for the next page.
- States, reasons, types and codes may gain values. ${MAY_GAIN_VALUES}`;

const IDEMPOTENCY_KEY = {
  name: 'Idempotency-Key',
  in: 'header',
  required: false,
  description:
    'For 24 hours, the same key and request give the first answer again. The same key with another request gets 422.',
  schema: { type: 'string', minLength: 1, maxLength: 255 },
} as const;

/** Adds what holds for every route, so that no controller has to repeat it. */
function complete(operation: Operation, method: string): void {
  const open = operation['x-access'] === 'open';
  operation.security = open ? [] : [{ bearer: [] }];
  operation.responses.default = {
    description: open
      ? 'A refusal.'
      : 'The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503).',
    content: PROBLEM_CONTENT,
  };
  if (method === 'post' && !open && !operation['x-holds-secret']) (operation.parameters ??= []).push(IDEMPOTENCY_KEY);
}

function completeForBroker(operation: Operation): void {
  const schema = { type: 'object', properties: { error: { type: 'string' }, description: { type: 'string' } } };
  operation.security = [{ basic: [] }, { bearer: [] }];
  operation.responses.default = {
    description: 'A refusal, as the Open Service Broker API defines it.',
    content: { 'application/json': { schema } },
  };
}

function completeBody({ requestBody }: Operation, method: string): void {
  if (!requestBody || !('content' in requestBody)) return;
  const { content } = requestBody;
  const json = content['application/json'];
  if (!json) return;
  content['application/yaml'] = json;
  if (method === 'patch') content['application/merge-patch+json'] = json;

  // Nest calls every body required, even one that has a default.
  if (json.schema && 'default' in json.schema) requestBody.required = false;
}

export function createDocument(app: INestApplication): OpenAPIObject {
  const base = new DocumentBuilder()
    .setOpenAPIVersion('3.1.0')
    .setTitle('shootkeeper')
    .setVersion('1')
    .setDescription(DESCRIPTION)
    .addBearerAuth({ type: 'http', scheme: 'bearer', bearerFormat: 'token' })
    .addBasicAuth({ type: 'http', description: 'For /v2 alone: any user name, and a token as the password.' })
    .addGlobalResponse({ status: 'default', description: 'A refusal.', standardSchema: ProblemDetails })
    .build();
  const document = SwaggerModule.createDocument(app, base);
  for (const [path, item] of Object.entries(document.paths)) {
    for (const method of METHODS) {
      if (!item[method]) continue;
      if (path.startsWith(BROKER_PATH)) {
        completeForBroker(item[method]);
      } else {
        complete(item[method], method);
        completeBody(item[method], method);
      }
    }
  }
  return document;
}

export function serveDocs(app: INestApplication): void {
  SwaggerModule.setup('docs', app, () => createDocument(app), {
    jsonDocumentUrl: 'openapi.json',
    raw: ['json'],
    customSiteTitle: 'shootkeeper API',
    swaggerOptions: { validatorUrl: null },
  });
}
