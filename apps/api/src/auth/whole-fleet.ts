import { DomainError } from '@app/commands';
import { applyDecorators, type CanActivate, type ExecutionContext, UseGuards } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { Access } from './access.js';

const withoutTenant: CanActivate = {
  canActivate(context: ExecutionContext): boolean {
    if (context.switchToHttp().getRequest<FastifyRequest>().principal?.tenant === null) return true;
    throw DomainError.forbidden(
      'This route reads across tenants, so it needs an admin, an operator, or a viewer without a tenant.',
    );
  },
};

/** For reads across tenants: open to admins, operators, and viewers who are not bound to a tenant. */
export function WholeFleet(): MethodDecorator {
  return applyDecorators(Access('viewer'), UseGuards(withoutTenant));
}
