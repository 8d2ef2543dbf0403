# Written by `make generate`. Do not edit.
apiVersion: v2
appVersion: "0.2.0"
description: Kubewarden policies for the clusters that run other clusters
keywords:
  - kubewarden
  - admission
  - cluster-api
  - hypershift
name: fleetwarden
type: application
version: "0.2.0"
