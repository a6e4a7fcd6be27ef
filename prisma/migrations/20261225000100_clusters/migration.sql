-- CreateTable
CREATE TABLE "clusters" (
    "id" UUID NOT NULL,
    "seq" BIGSERIAL NOT NULL,
    "version" INTEGER NOT NULL DEFAULT 1,
    "name" TEXT NOT NULL,
    "namespace" TEXT NOT NULL,
    "tenant" TEXT NOT NULL,
    "origin" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "plan" TEXT,
    "policy" TEXT NOT NULL,
    "external_id" TEXT,
    "spec" JSON NOT NULL,
    "labels" JSONB NOT NULL,
    "annotations" JSONB NOT NULL,
    "deletion_protection" BOOLEAN NOT NULL,
    "expires_at" TIMESTAMPTZ(3),
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "updated_at" TIMESTAMPTZ(3) NOT NULL,
    "closed_at" TIMESTAMPTZ(3),
    "braked_at" TIMESTAMPTZ(3),
    "shoot" JSONB,
    "operation" JSONB,
    "deletion" JSONB,
    "attention" JSONB,
    "work" JSONB NOT NULL,
    "shoot_uid" TEXT,
    "attention_reason" TEXT,
    "deletion_requested_at" TIMESTAMPTZ(3),
    "deletion_requested_by" TEXT,
    "error_codes" TEXT[],
    "credentials_binding" TEXT,
    "seen_digest" TEXT,
    "due_at" TIMESTAMPTZ(3),
    "lease_owner" UUID,
    "lease_until" TIMESTAMPTZ(3),

    CONSTRAINT "clusters_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "operations" (
    "id" UUID NOT NULL,
    "seq" BIGSERIAL NOT NULL,
    "cluster_id" UUID NOT NULL,
    "tenant" TEXT NOT NULL,
    "type" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "progress" INTEGER NOT NULL,
    "progressed_at" TIMESTAMPTZ(3) NOT NULL,
    "error" JSONB,
    "requested_by" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "finished_at" TIMESTAMPTZ(3),

    CONSTRAINT "operations_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "transitions" (
    "id" BIGSERIAL NOT NULL,
    "cluster_id" UUID NOT NULL,
    "operation_id" UUID,
    "tenant" TEXT NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "from_state" TEXT,
    "to_state" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "message" TEXT NOT NULL,
    "actor" TEXT NOT NULL,
    "evidence" JSONB NOT NULL,

    CONSTRAINT "transitions_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "stocks" (
    "cluster_id" UUID NOT NULL,
    "resources" JSONB NOT NULL,
    "taken_at" TIMESTAMPTZ(3),
    "failure" TEXT,

    CONSTRAINT "stocks_pkey" PRIMARY KEY ("cluster_id")
);

-- CreateTable
CREATE TABLE "leaks" (
    "id" UUID NOT NULL,
    "seq" BIGSERIAL NOT NULL,
    "cluster_id" UUID NOT NULL,
    "cluster_name" TEXT NOT NULL,
    "tenant" TEXT NOT NULL,
    "technical_id" TEXT,
    "provider" TEXT,
    "region" TEXT,
    "credentials_binding" TEXT,
    "resources" JSONB NOT NULL,
    "stock_taken_at" TIMESTAMPTZ(3),
    "note" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "resolved_at" TIMESTAMPTZ(3),
    "resolved_by" TEXT,

    CONSTRAINT "leaks_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "installation" (
    "id" UUID NOT NULL,
    "rules_version" INTEGER NOT NULL DEFAULT 1,

    CONSTRAINT "installation_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "garden_namespaces" (
    "name" TEXT NOT NULL,
    "uid" TEXT NOT NULL,
    "rival_uid" TEXT,

    CONSTRAINT "garden_namespaces_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "policies" (
    "name" TEXT NOT NULL,
    "rules" JSONB NOT NULL,

    CONSTRAINT "policies_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "plans" (
    "name" TEXT NOT NULL,
    "spec" JSONB NOT NULL,
    "overridable" TEXT[],
    "policy" TEXT NOT NULL,

    CONSTRAINT "plans_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "pauses" (
    "id" UUID NOT NULL,
    "seq" BIGSERIAL NOT NULL,
    "scope" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "policy" TEXT,
    "tenant" TEXT,
    "budget" TEXT,
    "actor" TEXT NOT NULL,
    "since" TIMESTAMPTZ(3) NOT NULL DEFAULT clock_timestamp(),
    "lifted_at" TIMESTAMPTZ(3),
    "lifted_by" TEXT,

    CONSTRAINT "pauses_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "budget_uses" (
    "id" BIGSERIAL NOT NULL,
    "policy" TEXT NOT NULL,
    "budget" TEXT NOT NULL,
    "cluster_id" UUID NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL DEFAULT clock_timestamp(),

    CONSTRAINT "budget_uses_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "clusters_seq_key" ON "clusters"("seq");

-- CreateIndex
CREATE INDEX "clusters_state_seq_idx" ON "clusters"("state", "seq");

-- CreateIndex
CREATE INDEX "clusters_tenant_seq_idx" ON "clusters"("tenant", "seq");

-- CreateIndex
CREATE INDEX "clusters_namespace_seq_idx" ON "clusters"("namespace", "seq");

-- CreateIndex
CREATE INDEX "clusters_name_idx" ON "clusters"("name");

-- CreateIndex
CREATE INDEX "clusters_labels_idx" ON "clusters" USING GIN ("labels" jsonb_path_ops) WITH (gin_pending_list_limit = 128);

-- CreateIndex
CREATE INDEX "operations_cluster_id_seq_idx" ON "operations"("cluster_id", "seq");

-- CreateIndex
CREATE INDEX "transitions_cluster_id_id_idx" ON "transitions"("cluster_id", "id");

-- CreateIndex
CREATE UNIQUE INDEX "leaks_seq_key" ON "leaks"("seq");

-- CreateIndex
CREATE UNIQUE INDEX "leaks_cluster_id_key" ON "leaks"("cluster_id");

-- CreateIndex
CREATE INDEX "leaks_tenant_seq_idx" ON "leaks"("tenant", "seq");

-- CreateIndex
CREATE UNIQUE INDEX "pauses_seq_key" ON "pauses"("seq");

-- CreateIndex
CREATE INDEX "budget_uses_policy_budget_at_idx" ON "budget_uses"("policy", "budget", "at");

-- A name is held until its Shoot is gone, and so is an external id.
CREATE UNIQUE INDEX "clusters_held_name" ON "clusters" ("namespace", "name") WHERE "closed_at" IS NULL;
CREATE UNIQUE INDEX "clusters_held_external_id" ON "clusters" ("external_id", "tenant")
    WHERE "closed_at" IS NULL AND "external_id" IS NOT NULL;

CREATE INDEX "clusters_due" ON "clusters" (("deletion" IS NOT NULL), "due_at") WHERE "due_at" IS NOT NULL;
CREATE INDEX "clusters_live" ON "clusters" ("seq") WHERE "state" NOT IN ('deleted', 'released');
CREATE INDEX "clusters_needing_attention" ON "clusters" ("seq") WHERE "attention_reason" IS NOT NULL;
CREATE INDEX "clusters_being_deleted" ON "clusters" ("deletion_requested_at", "seq")
    WHERE "state" IN ('retiring', 'retained', 'deleting', 'force_deleting');
CREATE INDEX "clusters_closed" ON "clusters" ("closed_at") WHERE "closed_at" IS NOT NULL;
CREATE INDEX "pauses_active" ON "pauses" ("seq") WHERE "lifted_at" IS NULL;
CREATE UNIQUE INDEX "installation_is_single" ON "installation" ((true));

-- For filters whose value few clusters have, which would otherwise read them all.
CREATE INDEX "clusters_by_external_id" ON "clusters" ("external_id") WHERE "external_id" IS NOT NULL;
CREATE INDEX "clusters_by_attention" ON "clusters" ("attention_reason", "seq") WHERE "attention_reason" IS NOT NULL;
CREATE INDEX "deletions_by_requester" ON "clusters" ("deletion_requested_by")
    WHERE "state" IN ('retiring', 'retained', 'deleting', 'force_deleting');
CREATE INDEX "deletions_by_credentials" ON "clusters" ("credentials_binding")
    WHERE "state" IN ('retiring', 'retained', 'deleting', 'force_deleting');
CREATE INDEX "deletions_by_error_code" ON "clusters" USING GIN ("error_codes") WITH (fastupdate = off)
    WHERE "state" IN ('retiring', 'retained', 'deleting', 'force_deleting');

-- pg_trgm would do as well, but not every host lets its users add an extension.
CREATE FUNCTION trigrams_of(name text) RETURNS text[] LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE AS $$
DECLARE
    trigrams text[] := '{}';
BEGIN
    FOR start IN 1 .. length(name) - 2 LOOP
        trigrams[start] := substr(name, start, 3);
    END LOOP;
    RETURN trigrams;
END
$$;
-- A search reads the whole pending list, and the write that fills it waits while it is merged, so it is kept short.
CREATE INDEX "clusters_by_name_part" ON "clusters" USING GIN (trigrams_of("name")) WITH (gin_pending_list_limit = 128);

CREATE FUNCTION refuse_to_rewrite_history() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION 'Transitions are never changed or removed';
END
$$;
CREATE TRIGGER "transitions_are_append_only" BEFORE UPDATE OR DELETE OR TRUNCATE ON "transitions"
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_to_rewrite_history();

INSERT INTO "installation" ("id") VALUES (gen_random_uuid());
INSERT INTO "policies" ("name", "rules") VALUES ('default', '{
    "retentionSeconds": 0,
    "maxDeletionsPerHour": 100,
    "overdueSeconds": 7200,
    "grace": {"defaultSeconds": 7200, "expression": "requested"},
    "retry": {"limit": 2, "afterSeconds": 300},
    "force": {
        "mode": "auto", "adopted": "manual", "settleSeconds": 600, "maxPerHour": 10,
        "codes": ["ERR_CLEANUP_CLUSTER_RESOURCES", "ERR_CONFIGURATION_PROBLEM", "ERR_INFRA_DEPENDENCIES",
                  "ERR_INFRA_UNAUTHENTICATED", "ERR_INFRA_UNAUTHORIZED"]
    },
    "unblock": ["terminating-pods"],
    "housekeeping": []
}');
