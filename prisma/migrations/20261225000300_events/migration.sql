-- CreateTable
CREATE TABLE "event_outbox" (
    "transition_id" BIGINT NOT NULL,

    CONSTRAINT "event_outbox_pkey" PRIMARY KEY ("transition_id")
);

-- CreateTable
CREATE TABLE "events" (
    "position" BIGINT NOT NULL,
    "transition_id" BIGINT NOT NULL,
    "tenant" TEXT NOT NULL,

    CONSTRAINT "events_pkey" PRIMARY KEY ("position")
);

-- CreateTable
CREATE TABLE "webhooks" (
    "name" TEXT NOT NULL,
    "seq" SERIAL NOT NULL,
    "url" TEXT NOT NULL,
    "secret" TEXT NOT NULL,
    "tenant" TEXT,

    CONSTRAINT "webhooks_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "webhook_deliveries" (
    "webhook_name" TEXT NOT NULL,
    "position" BIGINT NOT NULL,
    "transition_id" BIGINT NOT NULL,
    "cluster_id" UUID NOT NULL,
    "status" TEXT NOT NULL DEFAULT 'pending',
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT clock_timestamp(),
    "last_attempt_at" TIMESTAMPTZ(3),
    "last_error" TEXT,

    CONSTRAINT "webhook_deliveries_pkey" PRIMARY KEY ("webhook_name","position")
);

-- CreateTable
CREATE TABLE "webhook_lines" (
    "webhook_name" TEXT NOT NULL,
    "cluster_id" UUID NOT NULL,
    "tenant" TEXT NOT NULL,
    "due_at" TIMESTAMPTZ(3) NOT NULL,
    "lease" UUID,

    CONSTRAINT "webhook_lines_pkey" PRIMARY KEY ("cluster_id","webhook_name")
);

-- CreateIndex
CREATE INDEX "events_tenant_position_idx" ON "events"("tenant", "position");

-- CreateIndex
CREATE INDEX "webhook_deliveries_webhook_name_status_position_idx" ON "webhook_deliveries"("webhook_name", "status", "position");

-- CreateIndex
CREATE INDEX "webhook_deliveries_webhook_name_cluster_id_status_position_idx" ON "webhook_deliveries"("webhook_name", "cluster_id", "status", "position");

-- CreateIndex
CREATE INDEX "webhook_lines_webhook_name_due_at_idx" ON "webhook_lines"("webhook_name", "due_at");

-- AddForeignKey
ALTER TABLE "webhook_deliveries" ADD CONSTRAINT "webhook_deliveries_webhook_name_fkey" FOREIGN KEY ("webhook_name") REFERENCES "webhooks"("name") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "webhook_lines" ADD CONSTRAINT "webhook_lines_webhook_name_fkey" FOREIGN KEY ("webhook_name") REFERENCES "webhooks"("name") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "webhook_deliveries" ADD CONSTRAINT "webhook_deliveries_status_check" CHECK ("status" IN ('pending', 'delivered', 'failed'));

-- The outbox entry commits with its transition, whoever writes that.
CREATE FUNCTION add_to_event_outbox() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO event_outbox (transition_id) VALUES (NEW.id);
    RETURN NULL;
END $$;

CREATE TRIGGER "transitions_to_event_outbox" AFTER INSERT ON "transitions"
    FOR EACH ROW EXECUTE FUNCTION add_to_event_outbox();
