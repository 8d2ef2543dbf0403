# The examples on the page's menu, in order. The page opens on the first. An id is part of a link,
# so it never changes. src/menu.rs describes the fields.

- id: start/aks-name
  topic: name-pattern
  card: true
  title: An AKS cluster with dots in its name
  incident: >-
    Kubernetes accepted the name test.cluster.name, and Azure would then neither create nor delete
    the cluster.
  input: |
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: AzureManagedControlPlane
    metadata:
      name: test.cluster.name
    spec:
      dnsPrefix: demo
  repair:
    advice: Write hyphens in place of the dots.
    edits:
      - {old: test.cluster.name, new: test-cluster-name}

- id: start/no-budget
  topic: ha-pdb
  card: true
  title: Two replicas, and no disruption budget
  incident: >-
    An operator runs two replicas to stay available, but nothing stops a node drain from evicting
    both at once.
  input: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: operator}
    spec:
      replicas: 2
      selector: {matchLabels: {app: operator}}
      template: {metadata: {labels: {app: operator}}}
  repair:
    advice: Add a PodDisruptionBudget that lets one pod go at a time.
    edits:
      - old: |
          {labels: {app: operator}}}
        new: |
          {labels: {app: operator}}}
          ---
          apiVersion: policy/v1
          kind: PodDisruptionBudget
          metadata: {name: operator}
          spec:
            maxUnavailable: 1
            unhealthyPodEvictionPolicy: AlwaysAllow
            selector: {matchLabels: {app: operator}}

- id: start/rounded-budget
  topic: ha-pdb
  title: A budget of 80% that blocks every drain
  incident: >-
    80% of four replicas rounds up to four, so no pod can be evicted and a cluster upgrade hangs.
  input: |
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: web}
    spec:
      minAvailable: 80%
      unhealthyPodEvictionPolicy: AlwaysAllow
      selector: {matchLabels: {app: web}}
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 4
      template: {metadata: {labels: {app: web}}}
  repair:
    advice: "Use `maxUnavailable: 1`, which is right at every size."
    edits:
      - {old: "minAvailable: 80%", new: "maxUnavailable: 1"}

- id: start/autoscaler-floor
  topic: ha-pdb
  title: A budget that blocks drains only at night
  incident: >-
    The budget works at five replicas, but at night the autoscaler goes down to two and drains hang.
  input: |
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: web}
    spec:
      minAvailable: 2
      unhealthyPodEvictionPolicy: AlwaysAllow
      selector: {matchLabels: {app: web}}
    ---
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: web}
    spec:
      minReplicas: 2
      maxReplicas: 8
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 5
      template: {metadata: {labels: {app: web}}}
  repair:
    advice: "Use `maxUnavailable: 1`, which is right at every size."
    edits:
      - {old: "minAvailable: 2", new: "maxUnavailable: 1"}

- id: start/pruned-pool
  topic: deletion-protection
  card: true
  title: A prune deletes production's workers
  incident: >-
    A file was moved in Git, so the deploy tool deletes a pool of a protected cluster, with its
    three machines.
  input: |
    # The admission request:
    operation: DELETE
    kind: {group: cluster.x-k8s.io, version: v1beta2, kind: MachineDeployment}
    userInfo: {username: "system:serviceaccount:flux-system:kustomize-controller"}
    oldObject:
      apiVersion: cluster.x-k8s.io/v1beta2
      kind: MachineDeployment
      metadata: {name: workers, namespace: fleet}
      spec: {clusterName: prod, replicas: 3}
    ---
    # What the cluster holds:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata:
      name: prod
      namespace: fleet
      labels: {fleetwarden/protect: "true"}
  repair:
    advice: If the pool is really meant to go, scale it to 0 first.
    edits:
      - {old: "replicas: 3", new: "replicas: 0"}

- id: start/running-again
  topic: deletion-conditions
  card: true
  title: A deleting VM says that it runs again
  incident: >-
    A controller reports a VM as running in the middle of its deletion, which misleads everything
    that waits for the VM to go.
  input: |
    # The admission request:
    operation: UPDATE
    subResource: status
    kind: {group: infrastructure.cluster.x-k8s.io, version: v1beta1, kind: AzureMachine}
    userInfo: {username: "system:serviceaccount:capz-system:capz-manager"}
    oldObject:
      apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: AzureMachine
      metadata: {name: worker-1, deletionTimestamp: "2026-03-02T09:00:00Z"}
      status:
        conditions:
          - {type: VMRunning, status: "False", reason: Deleting}
    object:
      apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: AzureMachine
      metadata: {name: worker-1, deletionTimestamp: "2026-03-02T09:00:00Z"}
      status:
        conditions:
          - {type: VMRunning, status: "True"}
  repair:
    advice: Have the controller report how the deletion ended, such as `Deleted`.
    edits:
      - {old: 'status: "True"', new: 'status: "False", reason: Deleted'}

- id: start/stripped-finalizer
  topic: finalizer-guard
  card: true
  title: A removed finalizer leaks a VM
  incident: >-
    Someone removes the finalizer of a machine that is slow to delete, and its VM stays in Azure
    with no record of it.
  now: "2026-03-02T09:05:00Z"
  input: |
    # The admission request:
    operation: UPDATE
    kind: {group: infrastructure.cluster.x-k8s.io, version: v1beta1, kind: AzureMachine}
    userInfo: {username: alice}
    oldObject:
      apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: AzureMachine
      metadata:
        name: worker-1
        deletionTimestamp: "2026-03-02T09:00:00Z"
        finalizers: [azuremachine.infrastructure.cluster.x-k8s.io]
      status: &status
        conditions:
          - {type: VMRunning, status: "False", reason: Deleting}
    object:
      apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: AzureMachine
      metadata:
        name: worker-1
        deletionTimestamp: "2026-03-02T09:00:00Z"
        finalizers: []
      status: *status
  repair:
    advice: >-
      Wait until `VMRunning` says `Deleted`. A waiver passes too, but with a warning, since the VM
      still leaks.
    edits:
      - {old: "reason: Deleting", new: "reason: Deleted"}

- id: start/ready-without-repair
  topic: condition-propagation
  card: true
  title: A pool says Ready, but cannot heal
  incident: >-
    A NodePool reports Ready while so many of its machines are unhealthy that their automatic
    repair has stopped.
  input: |
    apiVersion: hypershift.openshift.io/v1beta1
    kind: NodePool
    metadata: {name: workers, namespace: clusters}
    spec:
      clusterName: demo
      management: {autoRepair: true}
    status:
      conditions:
        - {type: Ready, status: "True"}
        - {type: ReachedIgnitionEndpoint, status: "True"}
    ---
    apiVersion: cluster.x-k8s.io/v1beta1
    kind: MachineHealthCheck
    metadata: {name: workers, namespace: clusters-demo}
    status:
      conditions:
        - {type: RemediationAllowed, status: "False", reason: TooManyUnhealthy}
  repair:
    advice: Fix the unhealthy machines, so that `RemediationAllowed` becomes `True`.
    edits:
      - {old: 'status: "False", reason: TooManyUnhealthy', new: 'status: "True"'}

- id: start/finalized-while-live
  topic: adapter-status
  card: true
  title: An adapter finalizes a live cluster
  incident: >-
    A HyperFleet adapter reports its cleanup as done for a cluster that nobody has deleted.
  input: |
    resource: {generation: 7}
    report:
      adapter: dns
      observed_generation: 7
      observed_time: "2026-03-02T09:00:00Z"
      conditions:
        - {type: Applied, status: "True"}
        - {type: Available, status: "True"}
        - {type: Health, status: "True", reason: Healthy}
        - {type: Finalized, status: "True", reason: CleanupConfirmed}
  repair:
    advice: Report `Finalized` as `False` until the cluster is being deleted.
    edits:
      - old: 'status: "True", reason: CleanupConfirmed'
        new: 'status: "False", reason: ResourceActive'

- id: start/can-drain
  topic: can-drain
  title: Will this drain finish?
  incident: >-
    One etcd pod is crashing, so the budget holds the healthy ones and the drain of their nodes
    hangs.
  input: |
    # From `kubectl get pods,pdb -o yaml`, cut down to the fields that matter.
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: etcd}
    spec:
      maxUnavailable: 1
      unhealthyPodEvictionPolicy: AlwaysAllow
      selector: {matchLabels: {app: etcd}}
    status: {disruptionsAllowed: 0, currentHealthy: 2, desiredHealthy: 2, expectedPods: 3}
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: etcd-0
      labels: {app: etcd}
      ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: etcd, controller: true}]
    spec: {nodeName: worker-1}
    status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: etcd-1
      labels: {app: etcd}
      ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: etcd, controller: true}]
    spec: {nodeName: worker-2}
    status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: etcd-2
      labels: {app: etcd}
      ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: etcd, controller: true}]
    spec: {nodeName: worker-3}
    status:
      phase: Running
      conditions: [{type: Ready, status: "False"}]
      containerStatuses: [{name: etcd, state: {waiting: {reason: CrashLoopBackOff}}}]
  repair:
    advice: Get etcd-2 running. The next dump shows it ready, and the budget allows one eviction.
    edits:
      - old: "disruptionsAllowed: 0, currentHealthy: 2"
        new: "disruptionsAllowed: 1, currentHealthy: 3"
      - {old: 'status: "False"', new: 'status: "True"'}
      - {old: "waiting: {reason: CrashLoopBackOff}", new: "running: {}"}

- id: start/stuck
  topic: stuck
  title: Why is this machine still deleting?
  incident: >-
    A Machine has been deleting for three hours, because it waits for the hook of a backup operator.
  now: "2026-03-02T12:00:00Z"
  input: |
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: east}
    ---
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Machine
    metadata:
      name: worker-1
      deletionTimestamp: "2026-03-02T09:00:00Z"
      finalizers: [machine.cluster.x-k8s.io]
      annotations:
        pre-terminate.delete.hook.machine.cluster.x-k8s.io/backup: backup-operator
    spec: {clusterName: east}
  repair:
    advice: >-
      Have the backup operator finish and remove its hook. The Machine is then gone from the next
      dump.
    edits:
      - old: |
          ---
          apiVersion: cluster.x-k8s.io/v1beta2
          kind: Machine
          metadata:
            name: worker-1
            deletionTimestamp: "2026-03-02T09:00:00Z"
            finalizers: [machine.cluster.x-k8s.io]
            annotations:
              pre-terminate.delete.hook.machine.cluster.x-k8s.io/backup: backup-operator
          spec: {clusterName: east}
        new: ""

- id: start/adapter-states
  topic: explain
  title: What does this adapter report in each state?
  incident: >-
    A HyperFleet adapter that fails to look for its DNS zone takes the zone for gone, and the zone
    leaks.
  input: |
    params:
      - {name: id, source: event.id, type: string, required: true}
      - name: cluster
        source: {api_call: {method: GET, url: "/clusters/{{ .id }}"}}
      - {name: generation, source: cluster.generation}
      - name: going
        source: {expression: "cluster.?deleted_time.hasValue()"}
    resources:
      - name: zone
        transport: {client: kubernetes}
        manifest:
          apiVersion: v1
          kind: ConfigMap
          metadata:
            name: "zone-{{ .id }}"
            namespace: dns
            annotations: {hyperfleet.io/generation: "{{ .generation }}"}
        discovery: {namespace: dns, by_name: "zone-{{ .id }}"}
        lifecycle: {delete: {when: {expression: going}}}
    post:
      payloads:
        - name: report
          build:
            adapter: dns
            observed_generation: {expression: generation}
            observed_time: '{{ now | date "2006-01-02T15:04:05Z07:00" }}'
            conditions:
              - type: Applied
                status: {expression: 'resources.?zone.hasValue() ? "True" : "False"'}
              - type: Available
                status: {expression: 'resources.?zone.hasValue() ? "True" : "False"'}
              - type: Health
                status: {expression: 'adapter.executionStatus == "success" ? "True" : "False"'}
              - type: Finalized
                status:
                  expression: |
                    going && !resources.?zone.hasValue()
                    ? "True" : "False"
      post_actions:
        - name: send
          api_call: {method: PUT, url: "/clusters/{{ .id }}/statuses", body: "{{ .report }}"}
  repair:
    advice: Report `Finalized` only from a run that has succeeded.
    edits:
      - old: "going && "
        new: 'going && adapter.executionStatus == "success" && '
