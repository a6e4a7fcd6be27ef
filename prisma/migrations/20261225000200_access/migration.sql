CREATE TABLE "tokens" (
    "id" UUID NOT NULL DEFAULT gen_random_uuid(),
    "position" BIGSERIAL NOT NULL,
    "hash" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "tenant" TEXT,
    "created_by" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "tokens_pkey" PRIMARY KEY ("id"),
    -- No tenant means every tenant, which a provisioner must never get.
    CONSTRAINT "tokens_role_check" CHECK (
        "role" = 'viewer'
        OR ("role" = 'provisioner' AND "tenant" IS NOT NULL)
        OR ("role" = 'admin' AND "tenant" IS NULL)
    )
);
CREATE UNIQUE INDEX "tokens_position_key" ON "tokens"("position");
CREATE UNIQUE INDEX "tokens_hash_key" ON "tokens"("hash");

CREATE TABLE "board_sessions" (
    "hash" TEXT NOT NULL,
    "credential_hash" TEXT NOT NULL,
    "oidc_name" TEXT,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "board_sessions_pkey" PRIMARY KEY ("hash")
);

CREATE TABLE "idempotency_keys" (
    "role" TEXT NOT NULL,
    "tenant" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "fingerprint" TEXT NOT NULL,
    "answer" TEXT,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "idempotency_keys_pkey" PRIMARY KEY ("role", "tenant", "key")
);
CREATE INDEX "idempotency_keys_expires_at_idx" ON "idempotency_keys"("expires_at");
