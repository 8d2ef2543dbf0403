title: A kind that the settings name is protected, with its Namespace and its CRD
policy: deletion-protection
settings:
  protect: [{kinds: [db.example.com/v2/Database], names: [orders]}]
  watch: [v1/PersistentVolumeClaim]
define:
  - &on {fleetwarden/protect: "true"}
  - &ns {apiVersion: v1, kind: Namespace}
  - &crd {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition}
cluster:
  - &db {apiVersion: db.example.com/v2, kind: Database, metadata: {name: orders, namespace: shop}}
  - &scratch {apiVersion: db.example.com/v2, kind: Database, metadata: {name: scratch, namespace: shop}}
  - &claim {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data, labels: *on}}
  - &unwatched {apiVersion: v1, kind: ConfigMap, metadata: {name: notes, labels: *on}}
  - &shop {<<: *ns, metadata: {name: shop}}
  - &definition {<<: *crd, metadata: {name: databases.db.example.com}, spec: {group: db.example.com, names: {kind: Database}}}
steps:
  - delete: *db
    expect: [{rule: protected, level: deny}]
  - delete: *scratch
  - delete: *claim
    expect: [{rule: protected, level: deny, says: kubectl label persistentvolumeclaim data -n default}]
  - delete: *unwatched
  - delete: *shop
    expect: [{rule: holds-protected, level: deny, says: Database shop/orders}]
  - delete: *definition
    expect: [{rule: holds-protected, level: deny, says: Database shop/orders}]
