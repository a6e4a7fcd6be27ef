CREATE TABLE "broker_bindings" (
    "cluster_id" UUID NOT NULL,
    "id" TEXT NOT NULL,
    "access" TEXT NOT NULL,
    "expiration_seconds" INTEGER NOT NULL,

    CONSTRAINT "broker_bindings_pkey" PRIMARY KEY ("cluster_id", "id"),
    CONSTRAINT "broker_bindings_cluster_id_fkey" FOREIGN KEY ("cluster_id")
        REFERENCES "clusters"("id") ON DELETE CASCADE ON UPDATE CASCADE
);
