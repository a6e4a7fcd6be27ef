import { type DestinationStream, type LevelWithSilent, destination as toFile, type Logger, pino } from 'pino';
import { currentLogContext } from './context.js';
import { describeError, redact } from './redact.js';

export type { Logger };

/** While nothing reads stdout, lines beyond this are dropped. */
const MAX_UNWRITTEN_BYTES = 32 * 1024 * 1024;

export function createLogger(destination?: DestinationStream): Logger {
  return pino(
    {
      timestamp: pino.stdTimeFunctions.isoTime,
      mixin: currentLogContext,
      formatters: {
        level: (level) => ({ level }),
        log: (fields) => redact(fields) as Record<string, unknown>,
      },
      // Errors are plain objects by the time serializers run.
      serializers: {
        err: (error: unknown) => error,
        msg: describeError,
      },
    },
    destination,
  );
}

/**
 * JSON lines on stdout: `log.warn({ error }, 'What happened')`. An error may go under any key. Lines go out
 * together, at least ten times a second and when the process exits.
 */
export const log = createLogger(
  toFile({ sync: false, minLength: 8192, periodicFlush: 100, maxLength: MAX_UNWRITTEN_BYTES }),
);

export function setLogLevel(level: LevelWithSilent): void {
  log.level = level;
}
