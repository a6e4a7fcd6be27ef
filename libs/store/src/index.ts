export { Database, type DatabaseClient } from './database/database.js';
export { isDatabaseUnavailable } from './database/unavailable.js';
export { checkSchema } from './migrations/check-schema.js';
export { SchemaError } from './migrations/history.js';
export { migrate } from './migrations/migrate.js';
export { StoreModule } from './store.module.js';
export { EventRepository } from './events/event.repository.js';
