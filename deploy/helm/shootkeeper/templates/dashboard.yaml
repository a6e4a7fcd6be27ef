{{- if .Values.dashboard.enabled }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "shootkeeper.fullname" . }}-dashboard
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- merge (dict) .Values.dashboard.labels (include "shootkeeper.labels" . | fromYaml) | toYaml | nindent 4 }}
data:
  shootkeeper.json: {{ .Files.Get "files/dashboard.json" | quote }}
{{- end }}
