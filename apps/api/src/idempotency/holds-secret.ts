import { applyDecorators, SetMetadata } from '@nestjs/common';
import { ApiExtension } from '@nestjs/swagger';

export const HOLDS_SECRET = Symbol('holdsSecret');

/** Marks a POST whose answer must never be stored, so `Idempotency-Key` does not apply to it. */
export function HoldsSecret(): MethodDecorator {
  return applyDecorators(SetMetadata(HOLDS_SECRET, true), ApiExtension('x-holds-secret', true));
}
