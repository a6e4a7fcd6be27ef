-- CreateTable
CREATE TABLE "idempotency_parts" (
    "role" TEXT NOT NULL,
    "tenant" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "part" TEXT NOT NULL,
    "result" TEXT NOT NULL,

    CONSTRAINT "idempotency_parts_pkey" PRIMARY KEY ("role","tenant","key","part")
);

-- AddForeignKey
ALTER TABLE "idempotency_parts" ADD CONSTRAINT "idempotency_parts_role_tenant_key_fkey" FOREIGN KEY ("role", "tenant", "key") REFERENCES "idempotency_keys"("role", "tenant", "key") ON DELETE CASCADE ON UPDATE CASCADE;
