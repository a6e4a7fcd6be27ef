{{/* Short enough for the longest suffix, "-dashboard". */}}
{{- define "shootkeeper.fullname" -}}
{{- ternary .Release.Name (printf "%s-shootkeeper" .Release.Name) (contains "shootkeeper" .Release.Name) | trunc 53 | trimSuffix "-" -}}
{{- end }}

{{- define "shootkeeper.selector" -}}
app.kubernetes.io/name: shootkeeper
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "shootkeeper.labels" -}}
{{ include "shootkeeper.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
helm.sh/chart: {{ printf "%s-%s" .Chart.Name .Chart.Version | replace "+" "_" | quote }}
{{- end }}

{{/* The following take a list: the root, and the component (api, worker or migrate). */}}

{{- define "shootkeeper.componentSelector" -}}
{{ include "shootkeeper.selector" (first .) }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{- define "shootkeeper.componentMetadata" -}}
name: {{ include "shootkeeper.fullname" (first .) }}-{{ last . }}
namespace: {{ (first .).Release.Namespace | quote }}
labels:
  {{- include "shootkeeper.labels" (first .) | nindent 2 }}
  app.kubernetes.io/component: {{ last . }}
{{- end }}

{{- define "shootkeeper.podMetadata" -}}
{{- $values := (first .).Values -}}
labels:
  {{- merge (include "shootkeeper.componentSelector" . | fromYaml) $values.podLabels | toYaml | nindent 2 }}
{{- with $values.podAnnotations }}
annotations: {{- toYaml . | nindent 2 }}
{{- end }}
{{- end }}

{{/* What every pod has. It ends inside `volumes`, so that a caller can add one. */}}
{{- define "shootkeeper.pod" -}}
automountServiceAccountToken: false
enableServiceLinks: false
securityContext: {{- toYaml .Values.podSecurityContext | nindent 2 }}
{{- range $field := list "imagePullSecrets" "serviceAccountName" "priorityClassName" "nodeSelector" "tolerations" "affinity" }}
{{- with get $.Values $field }}
{{ $field }}: {{- toYaml . | nindent 2 }}
{{- end }}
{{- end }}
volumes:
  - name: tmp
    emptyDir: { sizeLimit: 64Mi }
  {{- with .Values.extraVolumes }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
{{- end }}

{{/* What every container has. It ends inside `volumeMounts`, so that a caller can add one. */}}
{{- define "shootkeeper.container" -}}
{{- $image := .Values.image -}}
{{- $repository := required "Set image.repository to where you pushed the image that the Dockerfile builds." $image.repository -}}
image: {{ empty $image.digest | ternary (printf "%s:%s" $repository ($image.tag | default .Chart.AppVersion)) (printf "%s@%s" $repository $image.digest) | quote }}
imagePullPolicy: {{ $image.pullPolicy }}
securityContext: {{- toYaml .Values.securityContext | nindent 2 }}
terminationMessagePolicy: FallbackToLogsOnError
volumeMounts:
  - { name: tmp, mountPath: /tmp }
  {{- with .Values.extraVolumeMounts }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
{{- end }}

{{/* Takes a list: the variable's name, and the Secret's name and key. */}}
{{- define "shootkeeper.secretVariable" -}}
- name: {{ first . }}
  valueFrom:
    secretKeyRef: {{ last . | toJson }}
{{- end }}

{{/* The variables that every container has. */}}
{{- define "shootkeeper.env" -}}
{{ include "shootkeeper.secretVariable" (list "DATABASE_URL" .Values.secrets.databaseUrl) }}
{{- $elsewhere := dict "SHOOTKEEPER_ADMIN_TOKEN" "secrets.adminToken" "SHOOTKEEPER_ENCRYPTION_KEYS" "secrets.encryptionKeys" "SHOOTKEEPER_OIDC_CLIENT_SECRET" "secrets.oidcClientSecret" "SHOOTKEEPER_NAMESPACES" "namespaces" }}
{{- range $name, $value := .Values.settings }}
{{- with get $elsewhere $name }}
{{- fail (printf "%s does not belong in settings. Use %s." $name .) }}
{{- end }}
- name: {{ $name }}
  {{- /* Helm would print a large number as 1e+06. */}}
  value: {{ kindIs "string" $value | ternary $value (toJson $value) | quote }}
{{- end }}
{{- with .Values.extraEnv }}
{{ toYaml . }}
{{- end }}
{{- end }}
