title: A stuck deletion is reported with the part that failed, also in old-style conditions
policy: deletion-conditions
steps:
  - audit:
      apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: AzureMachine
      metadata: &stuck {name: a, finalizers: [example.com/f], deletionTimestamp: 2025-12-31T20:00:00Z}
      status:
        conditions:
          - {type: VMRunning, status: "False", reason: Deleted}
          - {type: NetworkInterfacesReady, status: "True"}
          - {type: AvailabilitySetReady, status: "False", reason: DeletionFailed}
    expect: [{rule: stuck-deletion, level: deny, says: with AvailabilitySetReady=False/DeletionFailed.}]
  - audit:
      apiVersion: cluster.x-k8s.io/v1beta1
      kind: Machine
      metadata: *stuck
      status: {conditions: [{type: Ready, status: "False", reason: Draining}]}
    expect: [{rule: stuck-deletion, level: deny, says: Ready=False/Draining}]
  - audit:
      apiVersion: hypershift.openshift.io/v1beta1
      kind: HostedCluster
      metadata: *stuck
      status:
        conditions:
          - {type: CloudResourcesDestroyed, status: "False", reason: RemainingCloudResources}
          - {type: ValidAWSIdentityProvider, status: "False", reason: InvalidIdentityProvider}
    expect: [{rule: stuck-deletion, level: deny, says: with ValidAWSIdentityProvider=False/InvalidIdentityProvider.}]
  - audit:
      apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: AWSMachine
      metadata: *stuck
      status:
        conditions:
          - {type: Ready, status: "False", reason: Deleted, message: 1 of 3 completed}
          - type: InstanceReady
            status: "False"
            reason: DeletingFailed
            message: >-
              failed to terminate the instance i-0123456789abcdef0: operation error EC2:
              TerminateInstances, https response error StatusCode: 400, RequestID:
              00000000-0000-0000-0000-000000000000, api error OperationNotPermitted: the instance
              has termination protection
    expect: [{rule: stuck-deletion, level: deny, says: has termination protection}]
  - audit: {apiVersion: cluster.x-k8s.io/v1beta1, kind: Cluster, metadata: *stuck, spec: {paused: true}}
    expect: [{rule: stuck-deletion, level: deny, says: with spec.paused=true.}]
  - audit:
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata: *stuck
      status: {conditions: [{type: DeletionError, message: the cluster is unreachable}]}
    expect: [{rule: stuck-deletion, level: deny, says: with DeletionError ("the cluster is unreachable").}]
