import { GardenError } from '@app/gardener';
import { Problem } from '../http/index.js';

/** For a request that the caller is waiting on: `.catch(asProblem)`. */
export function asProblem(error: unknown): never {
  if (!(error instanceof GardenError)) throw error;
  if (error.kind !== 'invalid' && error.kind !== 'forbidden')
    throw new Problem(503, 'garden_unavailable', error.message);
  const causes = error.causes.map(({ field, message }) => ({ path: field, message }));
  const errors = causes.length > 0 ? causes : [{ path: '', message: error.gardenMessage }];
  throw new Problem(422, 'garden_refused', error.message, { errors });
}
