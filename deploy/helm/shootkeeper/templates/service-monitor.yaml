{{- if .Values.serviceMonitor.enabled }}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ include "shootkeeper.fullname" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- merge (dict) .Values.serviceMonitor.labels (include "shootkeeper.labels" . | fromYaml) | toYaml | nindent 4 }}
spec:
  selector:
    matchLabels: {{- include "shootkeeper.selector" . | nindent 6 }}
  endpoints:
    - port: http
      path: /metrics
      interval: {{ .Values.serviceMonitor.interval }}
      authorization:
        credentials: {{ toJson .Values.secrets.metricsToken }}
      {{- /* The alerts and the dashboard take apis and workers as one job. */}}
      relabelings:
        - { action: replace, targetLabel: job, replacement: {{ include "shootkeeper.fullname" . }} }
{{- end }}
