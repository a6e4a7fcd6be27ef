import { Problem } from '../http/index.js';

export function checkRepeatedName(name: string, repeated: string | undefined): void {
  if (repeated !== undefined && repeated !== name)
    throw Problem.invalidField('name', `must be ${name}, as in the path`);
}

export function refuseIfUsed(what: string, users: string[]): void {
  if (users.length === 0) return;
  throw new Problem(
    409,
    'in_use',
    `The ${what} is in use, among others by: ${users.join(', ')}. Remove it once nothing uses it.`,
  );
}
