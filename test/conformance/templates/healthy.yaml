# The Shoot that the conformance suite makes in the dev garden.
apiVersion: core.gardener.cloud/v1beta1
kind: Shoot
metadata:
  annotations:
    dev-garden/script: quota-lifetime
spec:
  cloudProfile: { name: local }
  credentialsBindingName: local
  region: local
  networking: { type: calico, nodes: 10.0.0.0/16 }
  provider:
    type: local
    workers:
      - { name: pool, machine: { type: local }, minimum: 1, maximum: 2 }
