import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { parse } from 'yaml';

/** The OpenAPI document that the specification's authors publish. It is not ours, so it is not in this repository. */
const file = process.env.BROKER_OPENAPI;
const document = file ? parse(readFileSync(file, 'utf8')) : undefined;
export const hasSpecification = document !== undefined;

const ajv = new Ajv({ strict: false, validateSchema: false, logger: false });
if (document) {
  // It refers to the schema of JSON Schemas by its address on the web.
  ajv.addSchema({ type: 'object', required: ['$schema'] }, 'http://json-schema.org/draft-04/schema');
  ajv.addSchema(document, 'broker');
}

export interface Exchange {
  method: string;
  path: string;
  status: number;
  body: unknown;
}

/** What is wrong with an answer. A status that the route does not list must be a refusal with the usual body. */
export function departuresOf({ method, path, status, body }: Exchange): string[] {
  const template = Object.keys(document.paths).find((each) =>
    new RegExp(`^${each.replace(/\{\w+\}/g, '[^/]+')}$`).test(path),
  );
  const listed = document.paths[template!][method.toLowerCase()].responses[status];
  if (!listed && status < 400) return [`${method} ${template} may not answer ${status}`];
  const { $ref } = listed?.content?.['application/json'].schema ?? { $ref: '#/components/schemas/Error' };
  return ajv.validate(`broker${$ref}`, body) ? [] : [`${method} ${template} ${status}: ${ajv.errorsText()}`];
}
