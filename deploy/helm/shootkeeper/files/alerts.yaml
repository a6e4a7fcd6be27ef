# A Prometheus rule file, usable as it is if one job named shootkeeper scrapes every api and worker.
# The chart rewrites the job's selector and the runbook's address.
#
# Every api reports the same fleet, so those numbers are taken with max, never with sum.
groups:
  - name: shootkeeper.clusters
    rules:
      # With the default policy, force follows deletion_failing within the grace period. Until then nothing has leaked.
      - alert: ShootkeeperClustersNeedAttention
        expr: max by (job, namespace, reason) (shootkeeper_attention{job="shootkeeper",reason=~"deletion_failing|force_failed"}) > 0
        for: 1m
        labels: { severity: critical }
        annotations: &attention
          summary: '{{ $value }} cluster(s) need a person: {{ $labels.reason }}.'
          runbook_url: 'docs/runbook.md#{{ $labels.reason }}'
      # Somebody chose these, or they do no harm.
      - alert: ShootkeeperClustersNeedAttention
        expr: max by (job, namespace, reason) (shootkeeper_attention{job="shootkeeper",reason=~"on_hold|paused|drift"}) > 0
        for: 1h
        labels: { severity: info }
        annotations: *attention
      - alert: ShootkeeperClustersNeedAttention
        expr: max by (job, namespace, reason) (shootkeeper_attention{job="shootkeeper",reason!~"deletion_failing|force_failed|on_hold|paused|drift"}) > 0
        for: 5m
        labels: { severity: warning }
        annotations: *attention

      # The attention no_progress names each cluster. This also shows writes that many Shoots each lose a few times.
      - alert: ShootkeeperWritesChangeNothing
        expr: sum by (job, namespace, step) (increase(shootkeeper_repeated_writes_total{job="shootkeeper"}[10m])) > 0
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: 'Writes of the step "{{ $labels.step }}" keep being sent again, because they change nothing.'
          runbook_url: 'docs/runbook.md#no_progress'

      # Not increase(), which misses a force that happens while one api replaces another.
      - alert: ShootkeeperForcedDeletion
        expr: |
          max by (job, namespace, code, source) (shootkeeper_forces_total{job="shootkeeper"})
            - min by (job, namespace, code, source) (min_over_time(shootkeeper_forces_total{job="shootkeeper"}[30m])) > 0
        labels: { severity: info }
        annotations:
          summary: '{{ $value }} deletion(s) forced in the last 30 minutes, on {{ $labels.code }}.'
          runbook_url: 'docs/runbook.md#leaks'
      - alert: ShootkeeperOpenLeaks
        expr: max by (job, namespace) (shootkeeper_open_leaks{job="shootkeeper"}) > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: '{{ $value }} leak report(s) are open. What they list may still cost money.'
          runbook_url: 'docs/runbook.md#leaks'
      - alert: ShootkeeperLeakStaysOpen
        expr: max by (job, namespace) (shootkeeper_oldest_open_leak_seconds{job="shootkeeper"}) > 3 * 86400
        labels: { severity: warning }
        annotations:
          summary: 'A leak report has been open for more than three days.'
          runbook_url: 'docs/runbook.md#leaks'
      - alert: ShootkeeperCloudChecksFail
        expr: max by (job, namespace) (shootkeeper_failing_cloud_checks{job="shootkeeper"}) > 0
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: 'shootkeeper cannot tell what {{ $value }} deleted cluster(s) left in the cloud.'
          runbook_url: 'docs/runbook.md#cloud-checks-fail'

      - alert: ShootkeeperBudgetExceeded
        expr: max by (job, namespace, scope) (shootkeeper_pauses{job="shootkeeper",source="budget"}) > 0
        labels: { severity: critical }
        annotations:
          summary: 'An hourly budget ran out, so the scope "{{ $labels.scope }}" is paused until someone lifts the pause.'
          runbook_url: 'docs/runbook.md#pauses'
      - alert: ShootkeeperPauseLeftOn
        expr: max by (job, namespace, scope) (shootkeeper_pauses{job="shootkeeper",source="admin"}) > 0
        for: 4h
        labels: { severity: warning }
        annotations:
          summary: 'The scope "{{ $labels.scope }}" has been paused for four hours.'
          runbook_url: 'docs/runbook.md#pauses'

  - name: shootkeeper.service
    rules:
      - alert: ShootkeeperDown
        expr: absent(shootkeeper_up{job="shootkeeper",role="api"}) or absent(shootkeeper_up{job="shootkeeper",role="worker"})
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: 'No {{ $labels.role }} can be scraped. It is down, or PostgreSQL is, or the token is refused.'
          runbook_url: 'docs/runbook.md#shootkeeper-is-down'
      # Every api, or every worker, has a fault, though perhaps not the same one.
      - alert: ShootkeeperStoreDown
        expr: |
          max by (job, namespace, store, cause) (shootkeeper_store_fault{job="shootkeeper"}) > 0
            and on (job, namespace, store)
          min by (job, namespace, store, role) (sum without (cause) (shootkeeper_store_fault{job="shootkeeper"})) > 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: 'No work is being done, because {{ $labels.store }} cannot be used: {{ $labels.cause }}.'
          runbook_url: 'docs/runbook.md#a-store-cannot-be-used'

      # A job that Redis lost is in no queue, but its cluster is still due.
      - alert: ShootkeeperWorkersBehind
        expr: |
          max by (job, namespace) (
            shootkeeper_due_lag_seconds{job="shootkeeper"} or shootkeeper_queue_lag_seconds{job="shootkeeper"}
          ) > 120
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: 'Work has been waiting {{ $value | humanizeDuration }} for a worker.'
          runbook_url: 'docs/runbook.md#workers-are-behind'

      # These catch what no other alert knows of. /readyz and doctor have the same limits.
      - alert: ShootkeeperWorkOverdue
        expr: max by (job, namespace, kind) (shootkeeper_oldest_due_seconds{job="shootkeeper",kind!="scheduled_cleaner_runs"}) > 900
        for: 1m
        labels: { severity: critical }
        annotations: &overdue
          summary: 'The oldest of the {{ $labels.kind }} has been due for {{ $value | humanizeDuration }}.'
          runbook_url: 'docs/runbook.md#workers-are-behind'
      - alert: ShootkeeperWorkOverdue
        expr: max by (job, namespace, kind) (shootkeeper_oldest_due_seconds{job="shootkeeper",kind="scheduled_cleaner_runs"}) > 21600
        for: 1m
        labels: { severity: warning }
        annotations: *overdue

      - alert: ShootkeeperNamespaceUnusable
        expr: max by (job, namespace, garden_namespace, cause) (shootkeeper_watch_fault{job="shootkeeper",cause=~"forbidden|no_namespace"}) > 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: 'No work is being done in {{ $labels.garden_namespace }}: {{ $labels.cause }}.'
          runbook_url: 'docs/runbook.md#a-namespace-cannot-be-used'
      - alert: ShootkeeperGardenUnreachable
        expr: max by (job, namespace, cause) (shootkeeper_watch_fault{job="shootkeeper",cause!~"forbidden|no_namespace|another_garden"}) > 0
        for: 4m
        labels: { severity: critical }
        annotations:
          summary: 'A worker cannot use the garden: {{ $labels.cause }}.'
          runbook_url: 'docs/runbook.md#the-garden-is-unreachable'
      # The watch is silent, and has no steady cause to give.
      - alert: ShootkeeperGardenUnreachable
        expr: |
          max by (job, namespace, garden_namespace) (shootkeeper_watch_age_seconds{job="shootkeeper"}) > 180
            unless on (job, namespace) shootkeeper_replaced_namespaces{job="shootkeeper"} > 0
            unless on (job, namespace, garden_namespace) min_over_time(shootkeeper_watch_fault{job="shootkeeper"}[4m]) > 0
        for: 2m
        labels: { severity: critical, cause: silent }
        annotations:
          summary: 'A worker has heard nothing of {{ $labels.garden_namespace }} for {{ $value | humanizeDuration }}.'
          runbook_url: 'docs/runbook.md#the-garden-is-unreachable'
      - alert: ShootkeeperGardenRequestsFailing
        expr: |
          sum by (job, namespace) (rate(shootkeeper_garden_requests_total{job="shootkeeper",result!~"ok|refused"}[10m]))
            / sum by (job, namespace) (rate(shootkeeper_garden_requests_total{job="shootkeeper"}[10m])) > 0.25
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: '{{ $value | humanizePercentage }} of requests to the garden are denied, throttled or failing.'
          runbook_url: 'docs/runbook.md#the-garden-is-unreachable'
      - alert: ShootkeeperAnotherGarden
        expr: max by (job, namespace) (shootkeeper_replaced_namespaces{job="shootkeeper"}) > 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: '{{ $value }} namespace(s) have another uid than before, so work there has stopped.'
          runbook_url: 'docs/runbook.md#another-garden'

      - alert: ShootkeeperRolloutHalted
        expr: max by (job, namespace) (shootkeeper_rollouts{job="shootkeeper",status="halted"}) > 0
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: '{{ $value }} rollout(s) have halted, because clusters failed on their change.'
          runbook_url: 'docs/runbook.md#a-rollout-has-halted'

      - alert: ShootkeeperWebhooksFailing
        expr: max by (job, namespace) (shootkeeper_failing_webhooks{job="shootkeeper"}) > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: '{{ $value }} webhook(s) are failing. A delivery is given up after a day.'
          runbook_url: 'docs/runbook.md#webhooks-are-failing'
