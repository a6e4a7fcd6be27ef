export { Closing } from './closing.js';
export { Endpoint } from './endpoint.js';
export { decodeCursor, encodeCursor, paginate } from './paging.js';
export { Problem } from './problem.js';
export { IdParam, NameParam, parseOrRefuse } from './validation.js';
