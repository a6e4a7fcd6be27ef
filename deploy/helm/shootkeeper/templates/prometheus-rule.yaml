{{- if .Values.prometheusRule.enabled }}
{{- $selector := printf "job=%q,namespace=%q" (include "shootkeeper.fullname" .) .Release.Namespace }}
{{- $runbook := printf "%s/runbook.md" (trimSuffix "/" .Values.prometheusRule.runbookBaseUrl) }}
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: {{ include "shootkeeper.fullname" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- merge (dict) .Values.prometheusRule.labels (include "shootkeeper.labels" . | fromYaml) | toYaml | nindent 4 }}
spec:
  {{- .Files.Get "files/alerts.yaml" | replace "job=\"shootkeeper\"" $selector | replace "docs/runbook.md" $runbook | fromYaml | toYaml | nindent 2 }}
{{- end }}
