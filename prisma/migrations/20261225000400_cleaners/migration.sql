CREATE TABLE cleaners (
  name text PRIMARY KEY,
  position serial NOT NULL,
  manifest jsonb,
  revision integer NOT NULL DEFAULT 1,
  next_run_at timestamptz(3)
);
CREATE UNIQUE INDEX cleaners_position_key ON cleaners (position);

INSERT INTO cleaners (name, next_run_at)
VALUES ('terminating-pods', date_bin('15 minutes', now(), 'epoch') + interval '15 minutes');

CREATE TABLE cleaner_occurrences (
  cleaner text NOT NULL REFERENCES cleaners (name) ON DELETE CASCADE ON UPDATE CASCADE,
  cluster_id uuid NOT NULL,
  counts jsonb NOT NULL,
  PRIMARY KEY (cleaner, cluster_id)
);

CREATE TABLE cleaner_runs (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  position bigserial NOT NULL,
  cluster_id uuid NOT NULL,
  cleaner text NOT NULL,
  trigger text NOT NULL CHECK (trigger IN ('unblock', 'manual', 'schedule')),
  actor text NOT NULL,
  dry_run boolean NOT NULL DEFAULT false,
  status text NOT NULL DEFAULT 'pending' CHECK (status IN ('pending', 'running', 'succeeded', 'failed')),
  waiting_for text,
  due_at timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  lease uuid,
  crashes integer NOT NULL DEFAULT 0,
  start_by timestamptz(3),
  created_at timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  started_at timestamptz(3),
  finished_at timestamptz(3),
  changed boolean NOT NULL DEFAULT false,
  report jsonb,
  error jsonb,
  CHECK ((finished_at IS NULL) = (status IN ('pending', 'running'))),
  CHECK ((lease IS NOT NULL) = (status = 'running'))
);
CREATE INDEX cleaner_runs_cluster_id_position_idx ON cleaner_runs (cluster_id, position);
CREATE INDEX cleaner_runs_cluster_id_trigger_finished_at_idx ON cleaner_runs (cluster_id, trigger, finished_at);
CREATE INDEX cleaner_runs_due ON cleaner_runs ((trigger = 'schedule'), due_at) WHERE finished_at IS NULL;
CREATE UNIQUE INDEX cleaner_runs_one_running ON cleaner_runs (cluster_id) WHERE status = 'running';
-- Scheduled runs do not pile up behind one that has not finished.
CREATE UNIQUE INDEX cleaner_runs_one_scheduled ON cleaner_runs (cluster_id, cleaner)
  WHERE finished_at IS NULL AND trigger = 'schedule';
