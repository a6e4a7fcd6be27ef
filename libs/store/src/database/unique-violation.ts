/** True if a unique index refused a write that was sent as raw SQL. */
export function isUniqueViolation(error: unknown): boolean {
  const { meta } = (error ?? {}) as { meta?: { driverAdapterError?: { cause?: { kind?: string } } } };
  return meta?.driverAdapterError?.cause?.kind === 'UniqueConstraintViolation';
}
