-- Whether a tenant uses at most this much. Null is no limit. Until the transaction ends, nobody else gets an answer for the
-- tenant, so a statement that asks first may then add to the usage. The sum has a snapshot of its own, taken after the wait.
CREATE FUNCTION uses_at_most(owner text, most_clusters numeric, most_nodes numeric, growing_cluster uuid) RETURNS boolean
LANGUAGE plpgsql VOLATILE AS $$
BEGIN
    -- A request that has lost a race for the cluster holds its row already, so the other order would deadlock.
    PERFORM FROM clusters WHERE id = growing_cluster FOR NO KEY UPDATE;
    PERFORM pg_advisory_xact_lock(hashtext('tenant'), hashtext(owner));
    RETURN (
        SELECT (coalesce(sum(clusters), 0) > most_clusters OR coalesce(sum(nodes), 0) > most_nodes) IS NOT TRUE
        FROM tenant_usage WHERE tenant = owner);
END
$$;
