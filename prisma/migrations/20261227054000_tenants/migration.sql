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

-- CreateTable
CREATE TABLE "plan_revisions" (
    "plan" TEXT NOT NULL,
    "revision" INTEGER NOT NULL,
    "spec" JSONB NOT NULL,
    "policy" TEXT NOT NULL,
    "bounds" JSONB NOT NULL,

    CONSTRAINT "plan_revisions_pkey" PRIMARY KEY ("plan", "revision")
);

-- AddForeignKey
ALTER TABLE "plan_revisions" ADD CONSTRAINT "plan_revisions_plan_fkey" FOREIGN KEY ("plan") REFERENCES "plans"("name") ON DELETE CASCADE ON UPDATE CASCADE;

-- AlterTable
ALTER TABLE "plans" ADD COLUMN "revision" INTEGER NOT NULL DEFAULT 1;
ALTER TABLE "plans" ADD COLUMN "bounds" JSON NOT NULL DEFAULT '{}';

-- AlterTable
ALTER TABLE "clusters" ADD COLUMN "plan_revision" INTEGER DEFAULT 1;
ALTER TABLE "clusters" ADD COLUMN "terms" JSONB;

-- Triggers, so that a change by an api that knows of no revisions counts too.
CREATE FUNCTION raise_revision() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    NEW.revision := OLD.revision + 1;
    RETURN NEW;
END
$$;
CREATE TRIGGER "plans_have_revisions" BEFORE UPDATE ON "plans"
    FOR EACH ROW WHEN ((OLD.spec, OLD.overridable, OLD.policy, OLD.bounds::jsonb)
        IS DISTINCT FROM (NEW.spec, NEW.overridable, NEW.policy, NEW.bounds::jsonb))
    EXECUTE FUNCTION raise_revision();

CREATE FUNCTION keep_revision() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO plan_revisions VALUES (NEW.name, NEW.revision, NEW.spec, NEW.policy, NEW.bounds::jsonb) ON CONFLICT DO NOTHING;
    RETURN NULL;
END
$$;
CREATE TRIGGER "plans_keep_revisions" AFTER INSERT OR UPDATE ON "plans"
    FOR EACH ROW EXECUTE FUNCTION keep_revision();
INSERT INTO "plan_revisions" SELECT "name", "revision", "spec", "policy", "bounds"::jsonb FROM "plans";

-- Such an api writes no `terms`, and makes a cluster from its plan as that is now.
CREATE FUNCTION take_revision() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    NEW.plan_revision := (SELECT revision FROM plans WHERE name = NEW.plan);
    RETURN NEW;
END
$$;
CREATE TRIGGER "clusters_have_revisions" BEFORE INSERT ON "clusters"
    FOR EACH ROW WHEN (NEW.terms IS NULL) EXECUTE FUNCTION take_revision();
