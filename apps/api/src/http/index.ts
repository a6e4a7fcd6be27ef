export { Closing } from './closing.js';
export { Endpoint } from './endpoint.js';
export * from './json-text.js';
export { inPageTurn, pageByName, pageBySequence, paginate, Sequence } from './paging.js';
export { itemErrorOf, Problem } from './problem.js';
export { unreadAnswers } from './unread.js';
export { IdParam, NameParam, parseOrRefuse } from './validation.js';
