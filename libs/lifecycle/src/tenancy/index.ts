export * from './choices.js';
export * from './inheritance.js';
export * from './lifetime.js';
export * from './locks.js';
export * from './parameters.js';
export * from './plan-checks.js';
export * from './schema.js';
export * from './tenant.js';
