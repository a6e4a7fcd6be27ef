# The rights that shootkeeper needs in a project's namespace. A project's member can apply this file: see docs/garden.md.
# Replace `garden-dev` with the Project's `spec.namespace`. For each further project, repeat all but the ServiceAccount.
# CloudProfiles are not listed because Gardener lets every authenticated user read them.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: shootkeeper
  namespace: garden-dev
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: shootkeeper
  namespace: garden-dev
rules:
  # `patch` covers the finalizer, hibernation, retries and force deletion.
  - apiGroups: [core.gardener.cloud]
    resources: [shoots]
    verbs: [get, list, watch, create, patch, delete]
  # For handing out kubeconfigs, and for diagnosis, Cleaners and leak reports.
  - apiGroups: [core.gardener.cloud]
    resources: [shoots/adminkubeconfig, shoots/viewerkubeconfig]
    verbs: [create]
  - apiGroups: [core.gardener.cloud]
    resources: [namespacedcloudprofiles]
    verbs: [get, list, watch]
  # The namespace's uid tells this garden from another, and its label names the project.
  - apiGroups: ['']
    resources: [namespaces]
    resourceNames: [garden-dev]
    verbs: [get]
  # Gardener answers 403 to three kinds of spec without a further right. Add those that your plans need.
  #
  # To set `spec.resources`, or to change `credentialsBindingName` (both the old and the new credential):
  # - apiGroups: ['']
  #   resources: [secrets, configmaps]
  #   resourceNames: [the-names]
  #   verbs: [get]
  # For a WorkloadIdentity, the same on `workloadidentities` in `security.gardener.cloud`.
  #
  # To set `spec.seedName`, which only a garden's operator can grant:
  # - apiGroups: [core.gardener.cloud]
  #   resources: [shoots/binding]
  #   verbs: [update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: shootkeeper
  namespace: garden-dev
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: shootkeeper
subjects:
  - kind: ServiceAccount
    name: shootkeeper
    namespace: garden-dev
