CREATE TABLE "rollouts" (
    "id" UUID NOT NULL,
    "seq" BIGSERIAL NOT NULL,
    "status" TEXT NOT NULL,
    "selector" JSONB NOT NULL,
    "patch" JSON,
    "override" BOOLEAN NOT NULL,
    "max_parallel" INTEGER NOT NULL,
    "max_failures" INTEGER NOT NULL,
    "failures" INTEGER NOT NULL DEFAULT 0,
    "created_by" TEXT NOT NULL,
    "credential_id" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "finished_at" TIMESTAMPTZ(3),
    "due_at" TIMESTAMPTZ(3),
    "lease" UUID,

    CONSTRAINT "rollouts_pkey" PRIMARY KEY ("id")
);
CREATE UNIQUE INDEX "rollouts_seq_key" ON "rollouts"("seq");
CREATE INDEX "rollouts_due_at_idx" ON "rollouts"("due_at");

CREATE TABLE "rollout_items" (
    "rollout_id" UUID NOT NULL,
    "position" BIGINT NOT NULL,
    "cluster_id" UUID NOT NULL,
    "plan" TEXT,
    "plan_revision" INTEGER,
    "status" TEXT NOT NULL DEFAULT 'waiting',
    "reason" TEXT,
    "message" TEXT,
    "operation_id" UUID,
    "look_at" TIMESTAMPTZ(3) NOT NULL,
    "started_at" TIMESTAMPTZ(3),
    "finished_at" TIMESTAMPTZ(3),

    CONSTRAINT "rollout_items_pkey" PRIMARY KEY ("rollout_id", "position"),
    CONSTRAINT "rollout_items_rollout_id_fkey" FOREIGN KEY ("rollout_id")
        REFERENCES "rollouts"("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "rollout_items_cluster_id_fkey" FOREIGN KEY ("cluster_id")
        REFERENCES "clusters"("id") ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE INDEX "rollout_items_cluster_id_idx" ON "rollout_items"("cluster_id");
CREATE INDEX "rollout_items_by_status" ON "rollout_items"("rollout_id", "status", "look_at", "position");
-- Two rollouts never work on one cluster at once.
CREATE UNIQUE INDEX "rollout_items_running" ON "rollout_items"("cluster_id") WHERE "status" = 'running';
