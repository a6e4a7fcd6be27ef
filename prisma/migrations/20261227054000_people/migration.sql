-- shootkeeper:safe The check only widens, and 0.1.0 gives no right to a role that it does not know.
ALTER TABLE "tokens" DROP CONSTRAINT "tokens_role_check", ADD CONSTRAINT "tokens_role_check" CHECK (
    "role" = 'viewer'
    OR ("role" = 'provisioner' AND "tenant" IS NOT NULL)
    OR ("role" IN ('operator', 'admin') AND "tenant" IS NULL)
);

CREATE TABLE "audit_entries" (
    "id" BIGSERIAL NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL DEFAULT clock_timestamp(),
    "actor" TEXT NOT NULL,
    "credential_id" TEXT,
    "kind" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "action" TEXT NOT NULL,
    "tenant" TEXT,
    "cluster_id" UUID,
    "before" JSONB,
    "after" JSONB,

    CONSTRAINT "audit_entries_pkey" PRIMARY KEY ("id")
);
CREATE INDEX "audit_entries_at_idx" ON "audit_entries"("at");
CREATE INDEX "audit_entries_actor_id_idx" ON "audit_entries"("actor", "id");
CREATE INDEX "audit_entries_kind_id_idx" ON "audit_entries"("kind", "id");
CREATE INDEX "audit_entries_tenant_id_idx" ON "audit_entries"("tenant", "id");
CREATE INDEX "audit_entries_cluster_id_idx" ON "audit_entries"("cluster_id");

ALTER TABLE "tokens"
    ADD COLUMN "expires_at" TIMESTAMPTZ(3),
    ADD COLUMN "last_used_at" TIMESTAMPTZ(3),
    ADD COLUMN "revoked_at" TIMESTAMPTZ(3),
    ADD COLUMN "revoked_by" TEXT;

ALTER TABLE "transitions" ADD COLUMN "credential_id" TEXT;
