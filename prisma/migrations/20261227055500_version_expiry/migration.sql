ALTER TABLE "clusters" ADD COLUMN "running_versions" TEXT, ADD COLUMN "version_expires_at" TIMESTAMPTZ(3);

-- shootkeeper:safe No row has running_versions yet, so the index is empty and is built in one quick read of the table.
CREATE INDEX "clusters_running_versions" ON "clusters" ("namespace", "running_versions", "version_expires_at")
  WHERE "running_versions" IS NOT NULL;
