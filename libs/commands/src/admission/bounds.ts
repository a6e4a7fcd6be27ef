import type { Principal } from '@app/contract';
import type { Policy } from '@app/lifecycle';

/** The grace period that counts as asked for. The policy's floor keeps a provisioner from bringing force forward. */
export function graceFor(caller: Principal, { grace }: Policy, asked: number | undefined): number | undefined {
  if (asked === undefined || grace.minSeconds === undefined || caller.role === 'admin') return asked;
  // A negative grace period counts as 1.
  return Math.max(asked < 0 ? 1 : asked, grace.minSeconds);
}
