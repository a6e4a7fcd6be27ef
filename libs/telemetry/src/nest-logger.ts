import type { LoggerService } from '@nestjs/common';
import type { Level, Logger } from 'pino';
import { log } from './log.js';

/** Sends Nest's own messages to our log: `NestFactory.create(module, { logger: new NestLogger() })`. */
export class NestLogger implements LoggerService {
  constructor(private readonly target: Logger = log) {}

  /** Nest announces each module and route at this level, which would bury what an operator looks for. */
  log(message: unknown, ...details: unknown[]): void {
    this.write('debug', message, details);
  }

  warn(message: unknown, ...details: unknown[]): void {
    this.write('warn', message, details);
  }

  error(message: unknown, ...details: unknown[]): void {
    this.write('error', message, details);
  }

  fatal(message: unknown, ...details: unknown[]): void {
    this.write('fatal', message, details);
  }

  debug(message: unknown, ...details: unknown[]): void {
    this.write('debug', message, details);
  }

  verbose(message: unknown, ...details: unknown[]): void {
    this.write('trace', message, details);
  }

  private write(level: Level, message: unknown, details: unknown[]): void {
    // Nest passes the name of the class that logs last.
    const source = typeof details.at(-1) === 'string' ? details.pop() : undefined;
    const rest = details.filter((detail) => detail !== undefined);
    const fields = { source, details: rest.length > 0 ? rest : undefined };
    if (Error.isError(message)) this.target[level]({ ...fields, error: message }, message.message);
    else if (typeof message === 'string') this.target[level](fields, message);
    else this.target[level]({ ...fields, data: message });
  }
}
