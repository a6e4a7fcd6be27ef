export * from './json.js';
export * from './shoot.js';
