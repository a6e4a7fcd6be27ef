-- CreateTable
CREATE TABLE "tenants" (
    "name" TEXT NOT NULL,
    "rules" JSONB NOT NULL,
    "groups" TEXT[],

    CONSTRAINT "tenants_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "tenant_deletions" (
    "tenant" TEXT NOT NULL,
    "cluster_id" UUID NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL DEFAULT clock_timestamp(),

    CONSTRAINT "tenant_deletions_pkey" PRIMARY KEY ("tenant", "cluster_id")
);

-- AlterTable
ALTER TABLE "plans" ADD COLUMN "revision" INTEGER NOT NULL DEFAULT 1;
ALTER TABLE "plans" ADD COLUMN "bounds" JSONB NOT NULL DEFAULT '{}';

-- AlterTable
ALTER TABLE "clusters" ADD COLUMN "plan_revision" INTEGER;
ALTER TABLE "clusters" ADD COLUMN "terms" JSONB;

-- A trigger, so that a change by an api that knows of no revisions counts too.
CREATE FUNCTION raise_revision() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    NEW.revision := OLD.revision + 1;
    RETURN NEW;
END
$$;
CREATE TRIGGER "plans_have_revisions" BEFORE UPDATE ON "plans"
    FOR EACH ROW WHEN (OLD IS DISTINCT FROM NEW) EXECUTE FUNCTION raise_revision();
