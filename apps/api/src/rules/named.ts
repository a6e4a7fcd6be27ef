import { Problem } from '../http/index.js';

export function checkRepeatedName(name: string, repeated: string | undefined): void {
  if (repeated !== undefined && repeated !== name)
    throw Problem.invalidField('name', `must be ${name}, as in the path`);
}
