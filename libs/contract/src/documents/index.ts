// `@app/contract/documents`: the reader without the api's schemas, which the command line would be slow to load.
export { isObject } from './is-object.js';
export { parseDocuments } from './parse-documents.js';
