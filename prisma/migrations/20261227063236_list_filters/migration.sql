-- shootkeeper:safe Writes wait for one read of the table, and none is refused.
CREATE INDEX "clusters_by_plan" ON "clusters" ("plan", "seq") WHERE "plan" IS NOT NULL;
-- shootkeeper:safe Writes wait for one read of the table, and none is refused.
CREATE INDEX "clusters_by_plan_revision" ON "clusters" ("plan", "plan_revision") WHERE "closed_at" IS NULL;
-- Without it, PostgreSQL expects outdated clusters where there are none, and reads the whole table to find them.
CREATE STATISTICS "clusters_plan_revisions" (mcv) ON "plan", "plan_revision" FROM "clusters";

-- These two read the Shoot's JSON, so they also hold the clusters that release 0.1.0 writes.
-- shootkeeper:safe Writes wait for one read of the table, and none is refused.
CREATE INDEX "clusters_by_version" ON "clusters" (left("shoot" #>> '{spec,kubernetes,version}', 64), "seq");
-- shootkeeper:safe Writes wait for one read of the table, and none is refused.
CREATE INDEX "clusters_by_minor_version"
    ON "clusters" (substring("shoot" #>> '{spec,kubernetes,version}', '^[0-9]{1,9}[.][0-9]{1,9}'), "seq");

-- shootkeeper:safe Writes wait for one read of the table, and none is refused.
CREATE INDEX "clusters_by_version_expiry" ON "clusters" ("version_expires_at") WHERE "version_expires_at" IS NOT NULL;
-- shootkeeper:safe Writes wait for one read of the table, and none is refused.
CREATE INDEX "clusters_by_closing" ON "clusters" (coalesce("closed_at", 'epoch'), "seq");
