import type { Principal, Role } from '@app/contract';
import { applyDecorators, createParamDecorator, type ExecutionContext, RequestMethod } from '@nestjs/common';
import { METHOD_METADATA } from '@nestjs/common/constants.js';
import { RouteConfig } from '@nestjs/platform-fastify';
import { ApiExtension } from '@nestjs/swagger';
import type { FastifyInstance, FastifyRequest } from 'fastify';

/** `board` is for operators and admins, and also takes what a browser can send by itself. */
export type RouteAccess = Role | 'open' | 'board';

declare module 'fastify' {
  interface FastifyContextConfig {
    access?: RouteAccess;
  }
  interface FastifyRequest {
    principal?: Principal;
  }
}

const declared = new WeakSet<object>();

const onMethod = (access: RouteAccess): MethodDecorator =>
  applyDecorators(RouteConfig({ access }), ApiExtension('x-access', access));

function declare(access: RouteAccess): MethodDecorator & ClassDecorator {
  return (target: object, key?: string | symbol, descriptor?: PropertyDescriptor): void => {
    if (key !== undefined && descriptor) {
      declared.add(descriptor.value as object);
      return void onMethod(access)(target, key, descriptor);
    }
    // Fastify reads a route's settings from its method alone. A method's own declaration has run by now, and wins.
    const { prototype } = target as { prototype: object };
    for (const [name, method] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
      if (name === 'constructor' || typeof method.value !== 'function' || declared.has(method.value as object))
        continue;
      const reads = Reflect.getMetadata(METHOD_METADATA, method.value as object) === RequestMethod.GET;
      onMethod(access === 'admin' && reads ? 'operator' : access)(prototype, name, method);
    }
  };
}

/**
 * The least role for a route, or for all of a controller's. A route that declares nothing refuses everyone.
 * An operator reads everything, so `admin` on a controller leaves its GET routes open to operators.
 */
export const Access = (role: Role): MethodDecorator & ClassDecorator => declare(role);

export const Open = (): MethodDecorator & ClassDecorator => declare('open');

/** The same for the routes that a Fastify plugin adds to `scope`, such as static files. */
export function declareAccess(scope: FastifyInstance, access: RouteAccess): void {
  scope.addHook('onRoute', (route) => {
    route.config = { ...route.config, access };
  });
}

export const Caller = createParamDecorator((_data: unknown, context: ExecutionContext): Principal => {
  const { principal } = context.switchToHttp().getRequest<FastifyRequest>();
  if (!principal) throw new Error('@Caller() needs @Access(): an open route has no caller');
  return principal;
});
