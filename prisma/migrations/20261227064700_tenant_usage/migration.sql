CREATE TABLE "tenant_usage" (
    "id" BIGSERIAL NOT NULL,
    "tenant" TEXT NOT NULL,
    "clusters" INTEGER NOT NULL,
    "nodes" DECIMAL NOT NULL,

    CONSTRAINT "tenant_usage_pkey" PRIMARY KEY ("id")
);
CREATE INDEX "tenant_usage_tenant_idx" ON "tenant_usage"("tenant");

-- A row that an earlier release wrote has no `nodes`, so there the pools' maximums are summed from the spec.
CREATE FUNCTION nodes_held(nodes float8, spec json) RETURNS numeric LANGUAGE plpgsql IMMUTABLE AS $$
BEGIN
    IF nodes IS NOT NULL THEN RETURN nodes; END IF;
    RETURN (SELECT coalesce(sum(maximum::numeric), 0) FROM jsonb_path_query(
        (spec -> 'provider' -> 'workers')::jsonb, 'strict $[*] ? (@.maximum > 0).maximum', '{}', true) maximum);
END
$$;

-- It folds in the rows that nobody else is folding. So a tenant keeps few rows, and no writer waits for another.
CREATE FUNCTION add_usage(owner text, more_clusters int, more_nodes numeric) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    WITH folded AS (
        DELETE FROM tenant_usage
        WHERE id = ANY (ARRAY(SELECT id FROM tenant_usage WHERE tenant = owner FOR UPDATE SKIP LOCKED))
        RETURNING clusters, nodes
    ), total AS (
        SELECT coalesce(sum(clusters), 0) + more_clusters AS clusters, coalesce(sum(nodes), 0) + more_nodes AS nodes FROM folded
    )
    INSERT INTO tenant_usage (tenant, clusters, nodes) SELECT owner, clusters, nodes FROM total WHERE clusters <> 0 OR nodes <> 0;
END
$$;

-- Triggers, so that the writes of a release that knows of no quotas count too.
CREATE FUNCTION count_usage() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF OLD.state NOT IN ('deleted', 'released') THEN
        PERFORM add_usage(OLD.tenant, -1, -nodes_held(OLD.nodes, OLD.spec));
    END IF;
    IF NEW.state NOT IN ('deleted', 'released') THEN
        PERFORM add_usage(NEW.tenant, 1, nodes_held(NEW.nodes, NEW.spec));
    END IF;
    RETURN NULL;
END
$$;
CREATE TRIGGER "clusters_are_counted" AFTER INSERT OR DELETE ON "clusters" FOR EACH ROW EXECUTE FUNCTION count_usage();
CREATE TRIGGER "clusters_are_counted_again" AFTER UPDATE OF "state", "tenant", "nodes", "spec" ON "clusters" FOR EACH ROW
    WHEN ((OLD.state IN ('deleted', 'released')) <> (NEW.state IN ('deleted', 'released')) OR OLD.tenant <> NEW.tenant
        OR OLD.nodes IS DISTINCT FROM NEW.nodes OR (NEW.nodes IS NULL AND OLD.spec::text <> NEW.spec::text))
    EXECUTE FUNCTION count_usage();

INSERT INTO tenant_usage (tenant, clusters, nodes)
SELECT tenant, count(*), sum(nodes_held(nodes, spec)) FROM clusters WHERE state NOT IN ('deleted', 'released') GROUP BY tenant;
