CREATE TABLE "tenant_usage" (
    "id" BIGSERIAL NOT NULL,
    "tenant" TEXT NOT NULL,
    "clusters" INTEGER NOT NULL,
    "nodes" DECIMAL NOT NULL,

    CONSTRAINT "tenant_usage_pkey" PRIMARY KEY ("id")
);
CREATE INDEX "tenant_usage_tenant_idx" ON "tenant_usage"("tenant");

-- These two count as `nodesOf` and `heldNodes` do.
CREATE FUNCTION nodes_of(pools jsonb) RETURNS numeric LANGUAGE plpgsql IMMUTABLE AS $$
BEGIN
    RETURN (SELECT coalesce(sum(least(maximum::numeric, 2147483647)), 0)
        FROM jsonb_path_query(pools, 'strict $[*] ? (@.maximum > 0).maximum', '{}', true) maximum);
END
$$;
CREATE FUNCTION nodes_held(spec json, shoot jsonb) RETURNS numeric LANGUAGE plpgsql IMMUTABLE AS $$
BEGIN
    RETURN greatest(nodes_of((spec #> '{provider,workers}')::jsonb), nodes_of(shoot #> '{spec,provider,workers}'));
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
DECLARE
    -- Null for a row that does not count.
    held_before numeric := CASE WHEN OLD.state NOT IN ('deleted', 'released') THEN nodes_held(OLD.spec, OLD.shoot) END;
    held_after numeric := CASE WHEN NEW.state NOT IN ('deleted', 'released') THEN nodes_held(NEW.spec, NEW.shoot) END;
BEGIN
    IF OLD.tenant = NEW.tenant AND held_before = held_after THEN RETURN NULL; END IF;
    IF held_before IS NOT NULL THEN PERFORM add_usage(OLD.tenant, -1, -held_before); END IF;
    IF held_after IS NOT NULL THEN PERFORM add_usage(NEW.tenant, 1, held_after); END IF;
    RETURN NULL;
END
$$;
CREATE TRIGGER "clusters_are_counted" AFTER INSERT OR DELETE ON "clusters" FOR EACH ROW EXECUTE FUNCTION count_usage();
CREATE TRIGGER "clusters_are_counted_again" AFTER UPDATE OF "state", "tenant", "spec", "shoot" ON "clusters" FOR EACH ROW
    WHEN ((OLD.state IN ('deleted', 'released')) <> (NEW.state IN ('deleted', 'released')) OR OLD.tenant <> NEW.tenant
        OR OLD.shoot #> '{spec,provider,workers}' IS DISTINCT FROM NEW.shoot #> '{spec,provider,workers}'
        OR OLD.spec::text <> NEW.spec::text)
    EXECUTE FUNCTION count_usage();

INSERT INTO tenant_usage (tenant, clusters, nodes)
SELECT tenant, count(*), sum(nodes_held(spec, shoot)) FROM clusters WHERE state NOT IN ('deleted', 'released') GROUP BY tenant;
