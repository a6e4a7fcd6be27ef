ALTER TABLE "webhooks"
    ADD COLUMN "reasons" TEXT[] DEFAULT ARRAY[]::TEXT[],
    ADD COLUMN "format" TEXT NOT NULL DEFAULT 'standard',
    ADD COLUMN "previous_secret" TEXT,
    ADD COLUMN "previous_secret_until" TIMESTAMPTZ(3),
    ADD COLUMN "disabled_at" TIMESTAMPTZ(3);
