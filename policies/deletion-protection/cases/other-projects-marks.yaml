title: Hive's, Karmada's and OpenKruise's marks protect too
policy: deletion-protection
define:
  - &on {fleetwarden/protect: "true"}
  - &ns {apiVersion: v1, kind: Namespace}
  - &hive {apiVersion: hive.openshift.io/v1, kind: ClusterDeployment}
cluster:
  - {<<: *hive, metadata: {name: kept, annotations: {hive.openshift.io/protected-delete: "True"}}}
  - {<<: *hive, metadata: {name: free, annotations: {hive.openshift.io/protected-delete: "false"}}}
  - {<<: *ns, metadata: {name: karmada, labels: {resourcetemplate.karmada.io/deletion-protected: Always}}}
  - {<<: *ns, metadata: {name: kruise, labels: {<<: *on, policy.kruise.io/delete-protection: Always}}}
  - {<<: *ns, metadata: {name: cascading, labels: {policy.kruise.io/delete-protection: Cascading}}}
steps:
  - delete: {<<: *hive, metadata: {name: kept}}
    expect:
      - {rule: protected, level: deny, says: kubectl annotate clusterdeployment.hive.openshift.io kept -n default hive.openshift.io/protected-delete-}
  - delete: {<<: *hive, metadata: {name: free}}
  - patch: {<<: *hive, metadata: {name: kept, annotations: {hive.openshift.io/protected-delete: "0"}}}
    expect: [{rule: protection-removed, level: warn}]
  - delete: {<<: *ns, metadata: {name: karmada}}
    expect: [{rule: protected, level: deny, says: every object in it}]
  - delete: {<<: *ns, metadata: {name: kruise}}
    expect:
      - {rule: protected, level: deny, says: "fleetwarden/protect- && kubectl label namespace kruise policy.kruise.io/delete-protection-"}
  # The other mark remains.
  - patch: {<<: *ns, metadata: {name: kruise, labels: {fleetwarden/protect: null}}}
  - delete: {<<: *ns, metadata: {name: cascading}}
