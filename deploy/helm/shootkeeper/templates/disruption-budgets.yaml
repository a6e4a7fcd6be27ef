{{- range $role := list "api" "worker" }}
{{- $budget := (get $.Values $role).disruptionBudget }}
{{- if $budget.enabled }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {{- include "shootkeeper.componentMetadata" (list $ $role) | nindent 2 }}
spec:
  maxUnavailable: {{ $budget.maxUnavailable }}
  {{- /* No worker is ready while the garden is away, and that must not block a node's drain. */}}
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- include "shootkeeper.componentSelector" (list $ $role) | nindent 6 }}
{{- end }}
{{- end }}
