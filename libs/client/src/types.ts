import type { components } from './schema.js';

/** Every named schema of the API, such as `Schemas['Diagnosis']`. */
export type Schemas = components['schemas'];

export type Cluster = Schemas['Cluster'];
export type Operation = Schemas['Operation'];
export type ProblemDetails = Schemas['ProblemDetails'];
export type Transition = Schemas['Transition'];
