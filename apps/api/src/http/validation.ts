import { DomainError } from '@app/commands';
import { assertStorable, formatPath, IdInput, isId, LIMITS, ResourceName, validate } from '@app/contract';
import { isObject } from '@app/lifecycle';
import {
  type ArgumentMetadata,
  type CanActivate,
  type ExecutionContext,
  Param,
  type PipeTransform,
} from '@nestjs/common';
import { ROUTE_ARGS_METADATA } from '@nestjs/common/constants.js';
import { RouteParamtypes } from '@nestjs/common/enums/route-paramtypes.enum.js';
import type { FastifyRequest } from 'fastify';
import type { z } from 'zod';

/** Gives the value as the schema reads it, or throws a 422 that names each field at fault. */
export function parseOrRefuse<T extends z.ZodType>(schema: T, value: unknown, name = ''): z.output<T> {
  const result = validate(schema, value);
  if (result.valid) return result.value;
  throw DomainError.invalid(result.errors.map(({ path, message }) => ({ path: path || name, message })));
}

/** The `:id` of the path. Anything but a UUID is 404. */
export const IdParam = (): ParameterDecorator => Param('id', { schema: IdInput });

/** The `:name` of the path, for a policy, a plan or the like. */
export const NameParam = (): ParameterDecorator => Param('name', { schema: ResourceName });

/** Checks each `@Body({ schema })`, `@Query({ schema })` and `@Param({ schema })`. */
export class SchemaPipe implements PipeTransform {
  transform(value: unknown, { schema, data, type }: ArgumentMetadata): unknown {
    if (!schema) return value;
    if (type === 'param' && data === 'id' && typeof value === 'string' && !isId(value)) {
      throw DomainError.notFound(
        'Nothing has this id. The path takes an id (a UUID), not a name; a list shows the ids.',
      );
    }
    return parseOrRefuse(schema as z.ZodType, value, data);
  }
}

/**
 * Refuses a query or a body on a route that reads none. Ignoring `?dryRun=true` there would do for real what the
 * caller meant to try.
 */
export class StrayInputGuard implements CanActivate {
  canActivate(context: ExecutionContext): boolean {
    const { query, params, body, routeOptions } = context.switchToHttp().getRequest<FastifyRequest>();
    if (routeOptions.config.access === 'open') return true;
    assertStorable(query);
    assertStorable(params);
    if (!reads(context, RouteParamtypes.QUERY))
      refuseUnexpected(query, 'is not known: this route takes no query parameters');
    if (!reads(context, RouteParamtypes.BODY)) refuseUnexpected(body, 'is not known: this route takes no body');
    return true;
  }
}

function reads(context: ExecutionContext, part: RouteParamtypes): boolean {
  const parameters: unknown = Reflect.getMetadata(ROUTE_ARGS_METADATA, context.getClass(), context.getHandler().name);
  return Object.keys(parameters ?? {}).some((key) => key.startsWith(`${part}:`));
}

function refuseUnexpected(input: unknown, message: string): void {
  if (input === undefined) return;
  const paths = isObject(input) ? Object.keys(input).map((key) => formatPath([key])) : [''];
  if (paths.length > 0) throw DomainError.invalid(paths.slice(0, LIMITS.errors).map((path) => ({ path, message })));
}
