import { STATUS_CODES } from 'node:http';
import { applyDecorators, HttpCode } from '@nestjs/common';
import { ApiOperation, ApiResponse } from '@nestjs/swagger';
import type { z } from 'zod';

export interface EndpointOptions {
  /** The default is 200, or 204 with no `answer`. */
  status?: number;
  answer?: z.ZodType;
  description?: string;
  /** Other successful answers, such as the 200 of a dry run. */
  also?: Record<number, z.ZodType>;
  /** Refusals particular to this route, such as `{ 409: '`name_taken`' }`. Those of every route are added for it. */
  problems?: Record<number, string>;
}

export const PROBLEM_CONTENT = {
  'application/problem+json': { schema: { $ref: '#/components/schemas/ProblemDetails' } },
};

/** Sets a route's status, and describes it in the OpenAPI document. `operationId` becomes a client's method name. */
export function Endpoint(operationId: string, summary: string, options: EndpointOptions = {}): MethodDecorator {
  const { answer, status = answer ? 200 : 204, description, also = {}, problems = {} } = options;
  const success = (code: number, standardSchema?: z.ZodType): MethodDecorator =>
    ApiResponse({ status: code, description: STATUS_CODES[code], ...(standardSchema && { standardSchema }) });
  return applyDecorators(
    HttpCode(status),
    ApiOperation({ operationId, summary, description }),
    success(status, answer),
    ...Object.entries(also).map(([code, schema]) => success(Number(code), schema)),
    ...Object.entries(problems).map(([code, text]) =>
      ApiResponse({ status: Number(code), description: text, content: PROBLEM_CONTENT }),
    ),
  );
}
