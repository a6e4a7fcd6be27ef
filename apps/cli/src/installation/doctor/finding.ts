import { describeFailure, Fault } from '@app/telemetry';

export interface Finding {
  check: string;
  status: 'ok' | 'warning' | 'failed' | 'skipped';
  detail: string;
  /** How to fix a warning or a failure. */
  remedy?: string;
}

export const ok = (check: string, detail: string): Finding => ({ check, status: 'ok', detail });
export const skipped = (check: string, detail: string): Finding => ({ check, status: 'skipped', detail });

export function warning(check: string, detail: string, remedy: string): Finding {
  return { check, status: 'warning', detail, remedy };
}

/** A `Fault` brings its own remedy. */
export function failed(check: string, cause: unknown, remedy?: string): Finding {
  return {
    check,
    status: 'failed',
    detail: describeFailure(cause),
    remedy: cause instanceof Fault ? cause.remedy : remedy,
  };
}
