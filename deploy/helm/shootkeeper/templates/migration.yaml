{{- if .Values.migration.enabled }}
apiVersion: batch/v1
kind: Job
metadata:
  {{- include "shootkeeper.componentMetadata" (list . "migrate") | nindent 2 }}
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    {{- /* A Job that failed stays, for its log. */}}
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  backoffLimit: 3
  template:
    metadata: {{- include "shootkeeper.podMetadata" (list . "migrate") | nindent 6 }}
    spec:
      {{- include "shootkeeper.pod" . | nindent 6 }}
      restartPolicy: Never
      containers:
        - name: migrate
          args: [migrate]
          {{- include "shootkeeper.container" . | nindent 10 }}
          env: {{- include "shootkeeper.env" . | nindent 12 }}
          resources: {{- toYaml .Values.migration.resources | nindent 12 }}
{{- end }}
