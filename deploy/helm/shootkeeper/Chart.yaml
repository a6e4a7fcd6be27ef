apiVersion: v2
name: shootkeeper
description: Creates and deletes Gardener clusters, and forces a deletion only with cause
type: application
version: 0.2.0
appVersion: 0.2.0
kubeVersion: '>=1.27.0-0'
