export { type LogContext, withLogContext } from './context.js';
export { createLogger, log, type Logger, setLogLevel } from './log.js';
export { NestLogger } from './nest-logger.js';
export { OutageLog } from './outage-log.js';
export { describeError, redact, redactText, shorten } from './redact.js';
export { describeFailure, Fault, type FaultKind, GARDEN_FAULTS, isTlsError, STORE_FAULTS } from './fault.js';
