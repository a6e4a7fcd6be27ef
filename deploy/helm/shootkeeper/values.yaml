image:
  # Required: where you pushed the image that the Dockerfile builds.
  repository: ''
  # The default is the chart's appVersion. A digest wins over a tag.
  tag: ''
  digest: ''
  pullPolicy: IfNotPresent
imagePullSecrets: []

# Secrets that already exist in the release's namespace. The chart creates none, so Helm's history holds none.
secrets:
  databaseUrl: { name: shootkeeper, key: DATABASE_URL }
  redisUrl: { name: shootkeeper, key: REDIS_URL }
  # Set the name to '' once you have made another admin, or use OIDC.
  adminToken: { name: shootkeeper, key: SHOOTKEEPER_ADMIN_TOKEN }
  # Set a name to encrypt webhooks' secrets in PostgreSQL. docs/events.md says how to rotate the key.
  encryptionKeys: { name: '', key: SHOOTKEEPER_ENCRYPTION_KEYS }
  # Set a name if your identity provider gives the OIDC client a secret.
  oidcClientSecret: { name: '', key: SHOOTKEEPER_OIDC_CLIENT_SECRET }
  # The whole Secret is mounted, so the kubeconfig may name its other keys as files. A change needs no restart.
  kubeconfig: { name: shootkeeper-garden, key: kubeconfig }
  # A viewer's token, for the ServiceMonitor.
  metricsToken: { name: shootkeeper-metrics, key: token }

# The garden's project namespaces. The first is the default. With none, the kubeconfig's is used.
namespaces: []

# Any other setting of docs/settings.md, such as `SHOOTKEEPER_GARDEN_QPS: 20`.
settings: {}

api:
  replicas: 2
  resources:
    # docs/performance.md has the measurements behind these.
    requests: { cpu: 100m, memory: 384Mi }
    limits: { memory: 768Mi }
  disruptionBudget: { enabled: true, maxUnavailable: 1 }

worker:
  replicas: 2
  resources:
    requests: { cpu: 100m, memory: 384Mi }
    limits: { memory: 1Gi }
  disruptionBudget: { enabled: true, maxUnavailable: 1 }

# A hook that runs `shootkeeper migrate` before each install and upgrade.
migration:
  enabled: true
  resources:
    requests: { cpu: 100m, memory: 192Mi }
    limits: { memory: 512Mi }

# The api's Service. It speaks plain HTTP, so put your own Ingress or Gateway with TLS in front.
service:
  type: ClusterIP
  port: 80
  annotations: {}

# These two need the Prometheus Operator. `labels` must match what your Prometheus selects.
serviceMonitor:
  enabled: false
  labels: {}
  interval: 30s
prometheusRule:
  enabled: false
  labels: {}
  # Where your copy of the docs can be read. Alerts link to runbook.md below it.
  runbookBaseUrl: docs

# A ConfigMap for Grafana's sidecar.
dashboard:
  enabled: false
  labels: { grafana_dashboard: '1' }

# The rest applies to every pod, the migration's included.
podAnnotations: {}
podLabels: {}
podSecurityContext:
  runAsNonRoot: true
  runAsUser: 1000
  runAsGroup: 1000
  fsGroup: 1000
  seccompProfile: { type: RuntimeDefault }
securityContext:
  readOnlyRootFilesystem: true
  allowPrivilegeEscalation: false
  capabilities: { drop: [ALL] }
# shootkeeper needs nothing from the cluster that it runs in, so no token is mounted.
serviceAccountName: ''
priorityClassName: ''
nodeSelector: {}
tolerations: []
affinity: {}
# For PostgreSQL's CA, a projected token or an exec plugin, say.
extraEnv: []
extraVolumes: []
extraVolumeMounts: []
