/** True if a unique index refused a write that was sent as raw SQL, whether or not Prisma passed it on. */
export function isUniqueViolation(error: unknown): boolean {
  const { code, meta } = (error ?? {}) as {
    code?: string;
    meta?: { driverAdapterError?: { cause?: { kind?: string } } };
  };
  return code === '23505' || meta?.driverAdapterError?.cause?.kind === 'UniqueConstraintViolation';
}
