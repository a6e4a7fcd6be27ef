# A Shoot whose deletion fails in the dev garden, so that the conformance suite can check force.
apiVersion: core.gardener.cloud/v1beta1
kind: Shoot
metadata:
  annotations:
    dev-garden/script: delete-error
spec:
  cloudProfile: { name: local }
  region: local
  provider: { type: local }
