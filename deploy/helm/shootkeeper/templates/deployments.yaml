{{- range $role, $port := dict "api" 3000 "worker" 3001 }}
{{- $component := list $ $role }}
{{- $values := get $.Values $role }}
{{- $secrets := $.Values.secrets }}
---
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "shootkeeper.componentMetadata" $component | nindent 2 }}
spec:
  replicas: {{ $values.replicas }}
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  selector:
    matchLabels: {{- include "shootkeeper.componentSelector" $component | nindent 6 }}
  template:
    metadata: {{- include "shootkeeper.podMetadata" $component | nindent 6 }}
    spec:
      {{- include "shootkeeper.pod" $ | nindent 6 }}
        - name: garden
          secret:
            secretName: {{ $secrets.kubeconfig.name | quote }}
      terminationGracePeriodSeconds: 45
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- include "shootkeeper.componentSelector" $component | nindent 14 }}
      containers:
        - name: {{ $role }}
          args: [{{ $role }}]
          {{- include "shootkeeper.container" $ | nindent 10 }}
            {{- /* No subPath: the kubelet would not update it when the credentials rotate. */}}
            - { name: garden, mountPath: /etc/shootkeeper/garden, readOnly: true }
          env:
            - { name: HOST, value: 0.0.0.0 }
            - { name: PORT, value: "{{ $port }}" }
            - { name: KUBECONFIG, value: "/etc/shootkeeper/garden/{{ $secrets.kubeconfig.key }}" }
            {{- with $.Values.namespaces }}
            - { name: SHOOTKEEPER_NAMESPACES, value: {{ join "," . | quote }} }
            {{- end }}
            {{- include "shootkeeper.secretVariable" (list "REDIS_URL" $secrets.redisUrl) | nindent 12 }}
            {{- if and (eq $role "api") ($secrets.adminToken).name }}
            {{- include "shootkeeper.secretVariable" (list "SHOOTKEEPER_ADMIN_TOKEN" $secrets.adminToken) | nindent 12 }}
            {{- end }}
            {{- if and (eq $role "api") ($secrets.oidcClientSecret).name }}
            {{- include "shootkeeper.secretVariable" (list "SHOOTKEEPER_OIDC_CLIENT_SECRET" $secrets.oidcClientSecret) | nindent 12 }}
            {{- end }}
            {{- if ($secrets.encryptionKeys).name }}
            {{- include "shootkeeper.secretVariable" (list "SHOOTKEEPER_ENCRYPTION_KEYS" $secrets.encryptionKeys) | nindent 12 }}
            {{- end }}
            {{- include "shootkeeper.env" $ | nindent 12 }}
          ports:
            - { name: http, containerPort: {{ $port }} }
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
            failureThreshold: 60
          {{- /* /healthz asks nothing of PostgreSQL, Redis or the garden, since a restart would mend none of them. */}}
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            timeoutSeconds: 5
          {{- if eq $role "api" }}
          {{- /* Requests keep coming until every node has taken the pod out of the Service. */}}
          lifecycle:
            preStop:
              exec: { command: [sleep, "5"] }
          {{- end }}
          resources: {{- toYaml $values.resources | nindent 12 }}
{{- end }}
