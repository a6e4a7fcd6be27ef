apiVersion: v1
kind: Service
metadata:
  {{- include "shootkeeper.componentMetadata" (list . "api") | nindent 2 }}
  {{- with .Values.service.annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  type: {{ .Values.service.type }}
  selector: {{- include "shootkeeper.componentSelector" (list . "api") | nindent 4 }}
  ports:
    - { name: http, port: {{ .Values.service.port }}, targetPort: http }
---
{{- /* Only for finding the workers to scrape, ready or not. */}}
apiVersion: v1
kind: Service
metadata: {{- include "shootkeeper.componentMetadata" (list . "worker") | nindent 2 }}
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {{- include "shootkeeper.componentSelector" (list . "worker") | nindent 4 }}
  ports:
    - { name: http, port: 3001, targetPort: http }
