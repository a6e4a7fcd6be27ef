CREATE TABLE "erased_deletions" (
    "id" BIGSERIAL NOT NULL,
    "closed_at" TIMESTAMPTZ(3) NOT NULL,
    "forced" BOOLEAN NOT NULL,
    "seconds" DOUBLE PRECISION,
    "force_at" TIMESTAMPTZ(3),
    "force_reason" TEXT,
    "force_codes" JSONB,

    CONSTRAINT "erased_deletions_pkey" PRIMARY KEY ("id")
);
CREATE INDEX "erased_deletions_closed_at_idx" ON "erased_deletions"("closed_at");
CREATE INDEX "erased_deletions_force_at_idx" ON "erased_deletions"("force_at");

-- shootkeeper:safe Only publishing waits while it is built, and transitions wait in the outbox meanwhile.
CREATE INDEX "events_transition_id_idx" ON "events"("transition_id");

-- A transaction that erases whole clusters says so first. Every other change is refused as before.
CREATE OR REPLACE FUNCTION refuse_to_rewrite_history() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'DELETE' AND current_setting('shootkeeper.erasing', true) = 'on' THEN
        RETURN NULL;
    END IF;
    RAISE EXCEPTION 'Transitions are never changed or removed';
END
$$;
