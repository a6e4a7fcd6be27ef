import { type DestinationStream, type LevelWithSilent, type Logger, pino } from 'pino';
import { currentLogContext } from './context.js';
import { describeError, redact } from './redact.js';

export type { Logger };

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

/** JSON lines on stdout: `log.warn({ error }, 'What happened')`. An error may go under any key. */
export const log = createLogger();

export function setLogLevel(level: LevelWithSilent): void {
  log.level = level;
}
