ALTER TABLE "leaks" ADD COLUMN "cause" TEXT;
-- shootkeeper:safe The table has one row for each leak report, so writes wait only for a moment.
CREATE INDEX "leaks_cluster_name_idx" ON "leaks"("cluster_name");

CREATE TABLE "cloud_accounts" (
    "name" TEXT NOT NULL,
    "provider" TEXT NOT NULL,
    "role_arn" TEXT,
    "external_id" TEXT,

    CONSTRAINT "cloud_accounts_pkey" PRIMARY KEY ("name")
);

CREATE TABLE "cloud_bindings" (
    "namespace" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "account_name" TEXT NOT NULL,

    CONSTRAINT "cloud_bindings_pkey" PRIMARY KEY ("namespace", "name"),
    CONSTRAINT "cloud_bindings_account_name_fkey" FOREIGN KEY ("account_name")
        REFERENCES "cloud_accounts"("name") ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE INDEX "cloud_bindings_account_name_idx" ON "cloud_bindings"("account_name");

CREATE TABLE "cloud_checks" (
    "id" UUID NOT NULL,
    "due_at" TIMESTAMPTZ(3),
    "lease" UUID,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "checked_at" TIMESTAMPTZ(3),
    "error" TEXT,
    "account_id" TEXT,
    "resources" JSONB NOT NULL DEFAULT '[]',
    "leaked" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "cloud_checks_pkey" PRIMARY KEY ("id"),
    CONSTRAINT "cloud_checks_id_fkey" FOREIGN KEY ("id") REFERENCES "clusters"("id") ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE INDEX "cloud_checks_due_at_idx" ON "cloud_checks"("due_at");

CREATE FUNCTION request_cloud_check() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO cloud_checks (id, due_at)
    SELECT NEW.id, date_trunc('milliseconds', now()) FROM cloud_bindings
    WHERE namespace = NEW.namespace AND name = NEW.credentials_binding
    ON CONFLICT (id) DO UPDATE SET due_at = excluded.due_at, lease = NULL, attempts = 0;
    RETURN NULL;
END
$$;
CREATE TRIGGER "clusters_are_checked_in_the_cloud" AFTER UPDATE OF "state" ON "clusters" FOR EACH ROW
    WHEN (NEW.state <> OLD.state AND NEW.state IN ('force_deleting', 'deleted', 'released') AND NEW.credentials_binding IS NOT NULL)
    EXECUTE FUNCTION request_cloud_check();
