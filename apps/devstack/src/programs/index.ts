export { withLoopbackAws } from './aws.js';
export { freePort, isPortFree, LOOPBACK } from './ports.js';
export { startPostgres, type Postgres, type PostgresOptions } from './postgres.js';
export { Program, runProgram, startProgram, type ProgramOptions } from './program.js';
export { answersOk } from './readiness.js';
export { startRedis, type Redis, type RedisOptions } from './redis.js';
export { Service, shootkeeperCommand, type ServiceOptions } from './shootkeeper.js';
