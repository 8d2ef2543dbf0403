# Written by `make generate`. Do not edit.
condition-propagation:
  filters: []
  optionalKinds: []
  presets: |
    (
      request.operation == 'CREATE' &&
      request.kind.kind == 'NodePool' &&
      [object.?status.?conditions.orValue([])].exists(now,
        now != [] ||
        (
          !has(object.metadata.deletionTimestamp) &&
          now.exists(c,
            c.?type.orValue('') == 'Ready' &&
            c.?status.orValue('') == 'True' &&
            type(c) == map) &&
          now.exists(c,
            c.?type.orValue('') == 'ReachedIgnitionEndpoint' &&
            c.?status.orValue('') == 'True' &&
            type(c) == map) &&
          object.?spec.?management.?autoRepair.orValue(false) != false
        ) ||
        (
          !has(object.metadata.deletionTimestamp) &&
          now.exists(c,
            c.?type.orValue('') == 'Ready' &&
            c.?status.orValue('') == 'False' &&
            type(c) == map) &&
          now.exists(c,
            c.?type.orValue('') == 'ReachedIgnitionEndpoint' &&
            c.?status.orValue('') == 'True' &&
            type(c) == map) &&
          object.?spec.?management.?autoRepair.orValue(false) != false
        ))
    ) ||
    (
      request.operation == 'UPDATE' &&
      request.kind.kind == 'NodePool' &&
      (
        [object.?status.?conditions.orValue([])].exists(now,
          [oldObject.?status.?conditions.orValue([])].exists(was,
            type(now) != list ||
            size(now) > 64 ||
            type(was) != list ||
            size(was) > 64 ||
            (
              !has(object.metadata.deletionTimestamp) &&
              now.exists(c,
                c.?type.orValue('') == 'Ready' &&
                c.?status.orValue('') == 'True' &&
                type(c) == map) &&
              now.exists(c,
                c.?type.orValue('') == 'ReachedIgnitionEndpoint' &&
                c.?status.orValue('') == 'True' &&
                type(c) == map) &&
              object.?spec.?management.?autoRepair.orValue(false) != false &&
              now.map(c, c.?type.orValue('') in ['ReachedIgnitionEndpoint', 'Ready'] && type(c) == map, [c.?type, c.?status, c.?reason]) != was.map(c, c.?type.orValue('') in ['ReachedIgnitionEndpoint', 'Ready'] && type(c) == map, [c.?type, c.?status, c.?reason])
            ) ||
            (
              !has(object.metadata.deletionTimestamp) &&
              now.exists(c,
                c.?type.orValue('') == 'Ready' &&
                c.?status.orValue('') == 'False' &&
                type(c) == map) &&
              now.exists(c,
                c.?type.orValue('') == 'ReachedIgnitionEndpoint' &&
                c.?status.orValue('') == 'True' &&
                type(c) == map) &&
              object.?spec.?management.?autoRepair.orValue(false) != false &&
              now.map(c, c.?type.orValue('') in ['ReachedIgnitionEndpoint', 'Ready'] && type(c) == map, [c.?type, c.?status, c.?reason]) != was.map(c, c.?type.orValue('') in ['ReachedIgnitionEndpoint', 'Ready'] && type(c) == map, [c.?type, c.?status, c.?reason])
            ))) ||
        object.?spec.?clusterName != oldObject.?spec.?clusterName ||
        object.?spec.?management.?autoRepair != oldObject.?spec.?management.?autoRepair
      )
    )
  widenings:
    - expression: |
        request.operation == 'UPDATE' &&
        object.?metadata.?labels != oldObject.?metadata.?labels
      paths:
        - exempt.labels
    - expression: |
        request.operation == 'UPDATE' &&
        request.kind.kind == 'NodePool' &&
        [object.?status.?conditions.orValue([])].exists(now,
          [oldObject.?status.?conditions.orValue([])].exists(was,
            now != was &&
            (
              type(now) != list ||
              size(now) > 64 ||
              type(was) != list ||
              size(was) > 64 ||
              now.exists(c,
                type(c) != map ||
                !has(c.type) ||
                type(c.type) != string ||
                c.type == '' ||
                !has(c.status) ||
                !(c.status in ['True', 'False', 'Unknown']) ||
                (
                  has(c.reason) &&
                  type(c.reason) != string
                ) ||
                (
                  has(c.lastTransitionTime) &&
                  (
                    type(c.lastTransitionTime) != string ||
                    !c.lastTransitionTime.matches('^(2[0-9]{3}-((0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)|20([02468][048]|[13579][26])-02-29)T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]Z$')
                  )
                )) ||
              (
                now.map(c, c.?type) != was.map(c, type(c) == map, c.?type) &&
                now.exists(c,
                  !now.exists_one(d, d.type == c.type))
              )
            )))
      paths:
        - levels.malformed-conditions=deny
        - levels.malformed-conditions=warn
deletion-conditions:
  filters: []
  optionalKinds: []
  presets: |
    (
      request.operation == 'CREATE' &&
      (
        (
          request.kind.kind in ['AWSMachine', 'AzureMachine'] &&
          [object.?status.?conditions.orValue([])].exists(now,
            now != [])
        ) ||
        (
          request.kind.kind in ['Cluster', 'Machine'] &&
          [request.kind.version == 'v1beta1' ? object.?status.?v1beta2.?conditions.orValue([]) : object.?status.?conditions.orValue([])].exists(now,
            now != [] ||
            (
              !has(object.metadata.deletionTimestamp) &&
              now.exists(c,
                c.?type.orValue('') == 'Deleting' &&
                c.?status.orValue('') == 'True' &&
                type(c) == map)
            ))
        )
      )
    ) ||
    (
      request.operation == 'UPDATE' &&
      (
        (
          request.kind.kind == 'AzureMachine' &&
          has(object.metadata.deletionTimestamp) &&
          [object.?status.?conditions.orValue([])].exists(now,
            [oldObject.?status.?conditions.orValue([])].exists(was,
              type(now) != list ||
              size(now) > 64 ||
              type(was) != list ||
              size(was) > 64 ||
              (
                has(object.metadata.deletionTimestamp) &&
                now.map(c, c.?type.orValue('') == 'VMRunning' && type(c) == map, [c.?type, c.?status, c.?reason]) != was.map(c, c.?type.orValue('') == 'VMRunning' && type(c) == map, [c.?type, c.?status, c.?reason]) &&
                (
                  (
                    was.exists(c,
                      c.?type.orValue('') == 'VMRunning' &&
                      c.?status.orValue('') == 'False' &&
                      c.?reason.orValue('') in ['Deleting', 'VMDeleting'] &&
                      type(c) == map) &&
                    !now.exists(c,
                      c.?type.orValue('') == 'VMRunning' &&
                      c.?status.orValue('') == 'False' &&
                      c.?reason.orValue('') in ['Deleted', 'Deleting', 'DeletionFailed', 'VMDeleting'] &&
                      type(c) == map)
                  ) ||
                  (
                    was.exists(c,
                      c.?type.orValue('') == 'VMRunning' &&
                      c.?status.orValue('') == 'False' &&
                      c.?reason.orValue('') == 'DeletionFailed' &&
                      type(c) == map) &&
                    !now.exists(c,
                      c.?type.orValue('') == 'VMRunning' &&
                      c.?status.orValue('') == 'False' &&
                      c.?reason.orValue('') in ['Deleted', 'Deleting', 'DeletionFailed', 'VMDeleting'] &&
                      type(c) == map)
                  ) ||
                  (
                    was.exists(c,
                      c.?type.orValue('') == 'VMRunning' &&
                      c.?status.orValue('') == 'False' &&
                      c.?reason.orValue('') == 'Deleted' &&
                      type(c) == map) &&
                    !now.exists(c,
                      c.?type.orValue('') == 'VMRunning' &&
                      c.?status.orValue('') == 'False' &&
                      c.?reason.orValue('') in ['Deleted', 'Deleting', 'DeletionFailed', 'VMDeleting'] &&
                      type(c) == map)
                  )
                )
              )))
        ) ||
        (
          request.kind.kind == 'AWSMachine' &&
          has(object.metadata.deletionTimestamp) &&
          [object.?status.?conditions.orValue([])].exists(now,
            [oldObject.?status.?conditions.orValue([])].exists(was,
              type(now) != list ||
              size(now) > 64 ||
              type(was) != list ||
              size(was) > 64 ||
              (
                has(object.metadata.deletionTimestamp) &&
                now.map(c, c.?type.orValue('') == 'InstanceReady' && type(c) == map, [c.?type, c.?status, c.?reason]) != was.map(c, c.?type.orValue('') == 'InstanceReady' && type(c) == map, [c.?type, c.?status, c.?reason]) &&
                (
                  (
                    was.exists(c,
                      c.?type.orValue('') == 'InstanceReady' &&
                      c.?status.orValue('') == 'False' &&
                      c.?reason.orValue('') == 'Deleting' &&
                      type(c) == map) &&
                    !now.exists(c,
                      c.?type.orValue('') == 'InstanceReady' &&
                      c.?status.orValue('') == 'False' &&
                      c.?reason.orValue('') in ['Deleted', 'Deleting', 'DeletingFailed'] &&
                      type(c) == map)
                  ) ||
                  (
                    was.exists(c,
                      c.?type.orValue('') == 'InstanceReady' &&
                      c.?status.orValue('') == 'False' &&
                      c.?reason.orValue('') == 'DeletingFailed' &&
                      type(c) == map) &&
                    !now.exists(c,
                      c.?type.orValue('') == 'InstanceReady' &&
                      c.?status.orValue('') == 'False' &&
                      c.?reason.orValue('') in ['Deleted', 'Deleting', 'DeletingFailed'] &&
                      type(c) == map)
                  ) ||
                  (
                    was.exists(c,
                      c.?type.orValue('') == 'InstanceReady' &&
                      c.?status.orValue('') == 'False' &&
                      c.?reason.orValue('') == 'Deleted' &&
                      type(c) == map) &&
                    !now.exists(c,
                      c.?type.orValue('') == 'InstanceReady' &&
                      c.?status.orValue('') == 'False' &&
                      c.?reason.orValue('') in ['Deleted', 'Deleting', 'DeletingFailed'] &&
                      type(c) == map)
                  )
                )
              )))
        ) ||
        (
          request.kind.kind == 'Cluster' &&
          [request.kind.version == 'v1beta1' ? object.?status.?v1beta2.?conditions.orValue([]) : object.?status.?conditions.orValue([])].exists(now,
            [request.kind.version == 'v1beta1' ? oldObject.?status.?v1beta2.?conditions.orValue([]) : oldObject.?status.?conditions.orValue([])].exists(was,
              type(now) != list ||
              size(now) > 64 ||
              type(was) != list ||
              size(was) > 64 ||
              (
                has(object.metadata.deletionTimestamp) &&
                now.map(c, c.?type.orValue('') == 'Deleting' && type(c) == map, [c.?type, c.?status, c.?reason]) != was.map(c, c.?type.orValue('') == 'Deleting' && type(c) == map, [c.?type, c.?status, c.?reason]) &&
                (
                  (
                    was.exists(c,
                      c.?type.orValue('') == 'Deleting' &&
                      c.?status.orValue('') == 'True' &&
                      type(c) == map) &&
                    !now.exists(c,
                      c.?type.orValue('') == 'Deleting' &&
                      c.?status.orValue('') == 'True' &&
                      type(c) == map) &&
                    (
                      now.exists(c,
                        c.?type.orValue('') == 'Deleting' &&
                        c.?status.orValue('') == 'False' &&
                        type(c) == map) ||
                      now.exists(c,
                        c.?type.orValue('') == 'Deleting' &&
                        c.?status.orValue('') == 'True' &&
                        type(c) == map) ||
                      !now.exists(c,
                        c.?type.orValue('') == 'Deleting' &&
                        c.?status.orValue('') == 'True' &&
                        c.?reason.orValue('') in ['DeletionCompleted', 'WaitingForBeforeDeleteHook', 'WaitingForControlPlaneDeletion', 'WaitingForInfrastructureDeletion', 'WaitingForWorkersDeletion'] &&
                        type(c) == map)
                    )
                  ) ||
                  (
                    (
                      (
                        was.exists(c,
                          c.?type.orValue('') == 'Deleting' &&
                          c.?status.orValue('') == 'True' &&
                          c.?reason.orValue('') == 'WaitingForBeforeDeleteHook' &&
                          type(c) == map) &&
                        !now.exists(c,
                          c.?type.orValue('') == 'Deleting' &&
                          c.?status.orValue('') == 'True' &&
                          c.?reason.orValue('') in ['DeletionCompleted', 'WaitingForBeforeDeleteHook', 'WaitingForControlPlaneDeletion', 'WaitingForInfrastructureDeletion', 'WaitingForWorkersDeletion'] &&
                          type(c) == map)
                      ) ||
                      (
                        was.exists(c,
                          c.?type.orValue('') == 'Deleting' &&
                          c.?status.orValue('') == 'True' &&
                          c.?reason.orValue('') == 'WaitingForWorkersDeletion' &&
                          type(c) == map) &&
                        !now.exists(c,
                          c.?type.orValue('') == 'Deleting' &&
                          c.?status.orValue('') == 'True' &&
                          c.?reason.orValue('') in ['DeletionCompleted', 'WaitingForControlPlaneDeletion', 'WaitingForInfrastructureDeletion', 'WaitingForWorkersDeletion'] &&
                          type(c) == map)
                      ) ||
                      (
                        was.exists(c,
                          c.?type.orValue('') == 'Deleting' &&
                          c.?status.orValue('') == 'True' &&
                          c.?reason.orValue('') == 'WaitingForControlPlaneDeletion' &&
                          type(c) == map) &&
                        !now.exists(c,
                          c.?type.orValue('') == 'Deleting' &&
                          c.?status.orValue('') == 'True' &&
                          c.?reason.orValue('') in ['DeletionCompleted', 'WaitingForControlPlaneDeletion', 'WaitingForInfrastructureDeletion'] &&
                          type(c) == map)
                      ) ||
                      (
                        was.exists(c,
                          c.?type.orValue('') == 'Deleting' &&
                          c.?status.orValue('') == 'True' &&
                          c.?reason.orValue('') == 'WaitingForInfrastructureDeletion' &&
                          type(c) == map) &&
                        !now.exists(c,
                          c.?type.orValue('') == 'Deleting' &&
                          c.?status.orValue('') == 'True' &&
                          c.?reason.orValue('') in ['DeletionCompleted', 'WaitingForInfrastructureDeletion'] &&
                          type(c) == map)
                      ) ||
                      (
                        was.exists(c,
                          c.?type.orValue('') == 'Deleting' &&
                          c.?status.orValue('') == 'True' &&
                          c.?reason.orValue('') == 'DeletionCompleted' &&
                          type(c) == map) &&
                        !now.exists(c,
                          c.?type.orValue('') == 'Deleting' &&
                          c.?status.orValue('') == 'True' &&
                          c.?reason.orValue('') == 'DeletionCompleted' &&
                          type(c) == map)
                      )
                    ) &&
                    (
                      now.exists(c,
                        c.?type.orValue('') == 'Deleting' &&
                        c.?status.orValue('') == 'True' &&
                        c.?reason.orValue('') in ['DeletionCompleted', 'WaitingForBeforeDeleteHook', 'WaitingForControlPlaneDeletion', 'WaitingForInfrastructureDeletion', 'WaitingForWorkersDeletion'] &&
                        type(c) == map) ||
                      (
                        !now.exists(c,
                          c.?type.orValue('') == 'Deleting' &&
                          c.?status.orValue('') == 'False' &&
                          type(c) == map) &&
                        !now.exists(c,
                          c.?type.orValue('') == 'Deleting' &&
                          c.?status.orValue('') == 'True' &&
                          type(c) == map)
                      )
                    )
                  )
                )
              ) ||
              (
                !has(object.metadata.deletionTimestamp) &&
                now.exists(c,
                  c.?type.orValue('') == 'Deleting' &&
                  c.?status.orValue('') == 'True' &&
                  type(c) == map) &&
                now.map(c, c.?type.orValue('') == 'Deleting' && type(c) == map, [c.?type, c.?status, c.?reason]) != was.map(c, c.?type.orValue('') == 'Deleting' && type(c) == map, [c.?type, c.?status, c.?reason])
              )))
        ) ||
        (
          request.kind.kind == 'Machine' &&
          [request.kind.version == 'v1beta1' ? object.?status.?v1beta2.?conditions.orValue([]) : object.?status.?conditions.orValue([])].exists(now,
            [request.kind.version == 'v1beta1' ? oldObject.?status.?v1beta2.?conditions.orValue([]) : oldObject.?status.?conditions.orValue([])].exists(was,
              type(now) != list ||
              size(now) > 64 ||
              type(was) != list ||
              size(was) > 64 ||
              (
                has(object.metadata.deletionTimestamp) &&
                now.map(c, c.?type.orValue('') == 'Deleting' && type(c) == map, [c.?type, c.?status, c.?reason]) != was.map(c, c.?type.orValue('') == 'Deleting' && type(c) == map, [c.?type, c.?status, c.?reason]) &&
                (
                  (
                    was.exists(c,
                      c.?type.orValue('') == 'Deleting' &&
                      c.?status.orValue('') == 'True' &&
                      type(c) == map) &&
                    !now.exists(c,
                      c.?type.orValue('') == 'Deleting' &&
                      c.?status.orValue('') == 'True' &&
                      type(c) == map) &&
                    (
                      now.exists(c,
                        c.?type.orValue('') == 'Deleting' &&
                        c.?status.orValue('') == 'False' &&
                        type(c) == map) ||
                      now.exists(c,
                        c.?type.orValue('') == 'Deleting' &&
                        c.?status.orValue('') == 'True' &&
                        type(c) == map) ||
                      !now.exists(c,
                        c.?type.orValue('') == 'Deleting' &&
                        c.?status.orValue('') == 'True' &&
                        c.?reason.orValue('') in ['DeletingNode', 'DeletionCompleted', 'DrainingNode', 'WaitingForBootstrapDeletion', 'WaitingForInfrastructureDeletion', 'WaitingForPreDrainHook', 'WaitingForPreTerminateHook', 'WaitingForVolumeDetach'] &&
                        type(c) == map)
                    )
                  ) ||
                  (
                    (
                      (
                        was.exists(c,
                          c.?type.orValue('') == 'Deleting' &&
                          c.?status.orValue('') == 'True' &&
                          c.?reason.orValue('') == 'WaitingForPreDrainHook' &&
                          type(c) == map) &&
                        !now.exists(c,
                          c.?type.orValue('') == 'Deleting' &&
                          c.?status.orValue('') == 'True' &&
                          c.?reason.orValue('') in ['DeletingNode', 'DeletionCompleted', 'DrainingNode', 'WaitingForBootstrapDeletion', 'WaitingForInfrastructureDeletion', 'WaitingForPreDrainHook', 'WaitingForPreTerminateHook', 'WaitingForVolumeDetach'] &&
                          type(c) == map)
                      ) ||
                      (
                        was.exists(c,
                          c.?type.orValue('') == 'Deleting' &&
                          c.?status.orValue('') == 'True' &&
                          c.?reason.orValue('') == 'DrainingNode' &&
                          type(c) == map) &&
                        !now.exists(c,
                          c.?type.orValue('') == 'Deleting' &&
                          c.?status.orValue('') == 'True' &&
                          c.?reason.orValue('') in ['DeletingNode', 'DeletionCompleted', 'DrainingNode', 'WaitingForBootstrapDeletion', 'WaitingForInfrastructureDeletion', 'WaitingForPreTerminateHook', 'WaitingForVolumeDetach'] &&
                          type(c) == map)
                      ) ||
                      (
                        was.exists(c,
                          c.?type.orValue('') == 'Deleting' &&
                          c.?status.orValue('') == 'True' &&
                          c.?reason.orValue('') == 'WaitingForVolumeDetach' &&
                          type(c) == map) &&
                        !now.exists(c,
                          c.?type.orValue('') == 'Deleting' &&
                          c.?status.orValue('') == 'True' &&
                          c.?reason.orValue('') in ['DeletingNode', 'DeletionCompleted', 'WaitingForBootstrapDeletion', 'WaitingForInfrastructureDeletion', 'WaitingForPreTerminateHook', 'WaitingForVolumeDetach'] &&
                          type(c) == map)
                      ) ||
                      (
                        was.exists(c,
                          c.?type.orValue('') == 'Deleting' &&
                          c.?status.orValue('') == 'True' &&
                          c.?reason.orValue('') == 'WaitingForPreTerminateHook' &&
                          type(c) == map) &&
                        !now.exists(c,
                          c.?type.orValue('') == 'Deleting' &&
                          c.?status.orValue('') == 'True' &&
                          c.?reason.orValue('') in ['DeletingNode', 'DeletionCompleted', 'WaitingForBootstrapDeletion', 'WaitingForInfrastructureDeletion', 'WaitingForPreTerminateHook'] &&
                          type(c) == map)
                      ) ||
                      (
                        was.exists(c,
                          c.?type.orValue('') == 'Deleting' &&
                          c.?status.orValue('') == 'True' &&
                          c.?reason.orValue('') == 'WaitingForInfrastructureDeletion' &&
                          type(c) == map) &&
                        !now.exists(c,
                          c.?type.orValue('') == 'Deleting' &&
                          c.?status.orValue('') == 'True' &&
                          c.?reason.orValue('') in ['DeletingNode', 'DeletionCompleted', 'WaitingForBootstrapDeletion', 'WaitingForInfrastructureDeletion'] &&
                          type(c) == map)
                      ) ||
                      (
                        was.exists(c,
                          c.?type.orValue('') == 'Deleting' &&
                          c.?status.orValue('') == 'True' &&
                          c.?reason.orValue('') == 'WaitingForBootstrapDeletion' &&
                          type(c) == map) &&
                        !now.exists(c,
                          c.?type.orValue('') == 'Deleting' &&
                          c.?status.orValue('') == 'True' &&
                          c.?reason.orValue('') in ['DeletingNode', 'DeletionCompleted', 'WaitingForBootstrapDeletion'] &&
                          type(c) == map)
                      ) ||
                      (
                        was.exists(c,
                          c.?type.orValue('') == 'Deleting' &&
                          c.?status.orValue('') == 'True' &&
                          c.?reason.orValue('') == 'DeletingNode' &&
                          type(c) == map) &&
                        !now.exists(c,
                          c.?type.orValue('') == 'Deleting' &&
                          c.?status.orValue('') == 'True' &&
                          c.?reason.orValue('') in ['DeletingNode', 'DeletionCompleted'] &&
                          type(c) == map)
                      ) ||
                      (
                        was.exists(c,
                          c.?type.orValue('') == 'Deleting' &&
                          c.?status.orValue('') == 'True' &&
                          c.?reason.orValue('') == 'DeletionCompleted' &&
                          type(c) == map) &&
                        !now.exists(c,
                          c.?type.orValue('') == 'Deleting' &&
                          c.?status.orValue('') == 'True' &&
                          c.?reason.orValue('') == 'DeletionCompleted' &&
                          type(c) == map)
                      )
                    ) &&
                    (
                      now.exists(c,
                        c.?type.orValue('') == 'Deleting' &&
                        c.?status.orValue('') == 'True' &&
                        c.?reason.orValue('') in ['DeletingNode', 'DeletionCompleted', 'DrainingNode', 'WaitingForBootstrapDeletion', 'WaitingForInfrastructureDeletion', 'WaitingForPreDrainHook', 'WaitingForPreTerminateHook', 'WaitingForVolumeDetach'] &&
                        type(c) == map) ||
                      (
                        !now.exists(c,
                          c.?type.orValue('') == 'Deleting' &&
                          c.?status.orValue('') == 'False' &&
                          type(c) == map) &&
                        !now.exists(c,
                          c.?type.orValue('') == 'Deleting' &&
                          c.?status.orValue('') == 'True' &&
                          type(c) == map)
                      )
                    )
                  )
                )
              ) ||
              (
                !has(object.metadata.deletionTimestamp) &&
                now.exists(c,
                  c.?type.orValue('') == 'Deleting' &&
                  c.?status.orValue('') == 'True' &&
                  type(c) == map) &&
                now.map(c, c.?type.orValue('') == 'Deleting' && type(c) == map, [c.?type, c.?status, c.?reason]) != was.map(c, c.?type.orValue('') == 'Deleting' && type(c) == map, [c.?type, c.?status, c.?reason])
              )))
        )
      )
    )
  widenings:
    - expression: |
        request.operation == 'UPDATE' &&
        (
          (
            request.kind.kind in ['AWSMachine', 'AzureMachine'] &&
            [object.?status.?conditions.orValue([])].exists(now,
              [oldObject.?status.?conditions.orValue([])].exists(was,
                now != was &&
                (
                  type(now) != list ||
                  size(now) > 64 ||
                  type(was) != list ||
                  size(was) > 64 ||
                  now.exists(c,
                    type(c) != map ||
                    !has(c.type) ||
                    type(c.type) != string ||
                    c.type == '' ||
                    !has(c.status) ||
                    !(c.status in ['True', 'False', 'Unknown']) ||
                    (
                      has(c.reason) &&
                      type(c.reason) != string
                    ) ||
                    (
                      has(c.lastTransitionTime) &&
                      (
                        type(c.lastTransitionTime) != string ||
                        !c.lastTransitionTime.matches('^(2[0-9]{3}-((0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)|20([02468][048]|[13579][26])-02-29)T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]Z$')
                      )
                    )) ||
                  (
                    now.map(c, c.?type) != was.map(c, type(c) == map, c.?type) &&
                    now.exists(c,
                      !now.exists_one(d, d.type == c.type))
                  )
                )))
          ) ||
          (
            request.kind.kind in ['Cluster', 'Machine'] &&
            [request.kind.version == 'v1beta1' ? object.?status.?v1beta2.?conditions.orValue([]) : object.?status.?conditions.orValue([])].exists(now,
              [request.kind.version == 'v1beta1' ? oldObject.?status.?v1beta2.?conditions.orValue([]) : oldObject.?status.?conditions.orValue([])].exists(was,
                now != was &&
                (
                  type(now) != list ||
                  size(now) > 64 ||
                  type(was) != list ||
                  size(was) > 64 ||
                  now.exists(c,
                    type(c) != map ||
                    !has(c.type) ||
                    type(c.type) != string ||
                    c.type == '' ||
                    !has(c.status) ||
                    !(c.status in ['True', 'False', 'Unknown']) ||
                    (
                      has(c.reason) &&
                      type(c.reason) != string
                    ) ||
                    (
                      has(c.lastTransitionTime) &&
                      (
                        type(c.lastTransitionTime) != string ||
                        !c.lastTransitionTime.matches('^(2[0-9]{3}-((0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)|20([02468][048]|[13579][26])-02-29)T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]Z$')
                      )
                    )) ||
                  (
                    now.map(c, c.?type) != was.map(c, type(c) == map, c.?type) &&
                    now.exists(c,
                      !now.exists_one(d, d.type == c.type))
                  )
                )))
          )
        )
      paths:
        - levels.malformed-conditions=deny
        - levels.malformed-conditions=warn
    - expression: |
        request.operation == 'UPDATE' &&
        object.?metadata.?labels != oldObject.?metadata.?labels
      paths:
        - exempt.labels
deletion-protection:
  filters:
    - expression: |
        (
          request.operation == 'UPDATE' &&
          !has(object.metadata.deletionTimestamp)
        ) ||
        (
          request.operation == 'CREATE' &&
          (
            object.?metadata.?labels[?'fleetwarden/protect'].orValue('false') != 'false' ||
            object.?metadata.?annotations[?'hive.openshift.io/protected-delete'].orValue('') in ['true', 'True', 'TRUE', 't', 'T', '1'] ||
            object.?metadata.?labels[?'resourcetemplate.karmada.io/deletion-protected'].orValue('') == 'Always' ||
            object.?metadata.?labels[?'policy.kruise.io/delete-protection'].orValue('') == 'Always'
          )
        ) ||
        (
          request.operation == 'DELETE' &&
          !has(oldObject.metadata.deletionTimestamp) &&
          !oldObject.?metadata.?annotations[?'clusterctl.cluster.x-k8s.io/delete-for-move'].hasValue() &&
          !request.userInfo.username.matches('^(system:kube-controller-manager|system:serviceaccount:.*:azureserviceoperator-default|system:serviceaccount:.*:cap.-controller-manager|system:serviceaccount:.*:cap.-manager|system:serviceaccount:.*:capi-controllers|system:serviceaccount:.*:capi-kubeadm-control-plane-manager|system:serviceaccount:cattle-system:rancher|system:serviceaccount:hive:hive-controllers|system:serviceaccount:hypershift:operator|system:serviceaccount:kube-system:generic-garbage-collector|system:serviceaccount:kube-system:namespace-controller)$') &&
          !request.userInfo.username.matches('^system:serviceaccount:' + request.?namespace.orValue('') + ':(capi-provider|cluster-api|control-plane-operator|etcd-recovery-sa)$')
        )
      name: can-be-refused
      unless: []
  optionalKinds: []
  presets: |
    (
      request.operation == 'CREATE' &&
      (
        request.kind.kind in ['Cluster', 'ClusterClaim', 'ClusterDeployment', 'ClusterPool', 'CustomResourceDefinition', 'HostedCluster', 'HostedControlPlane', 'MachineDeployment', 'MachinePool', 'Namespace', 'NodePool'] ||
        (
          request.kind.group in ['controlplane.cluster.x-k8s.io', 'infrastructure.cluster.x-k8s.io', 'rke-machine.cattle.io', 'rke.cattle.io', 'vmware.infrastructure.cluster.x-k8s.io'] &&
          (
            request.kind.kind.endsWith('Cluster') ||
            request.kind.kind.endsWith('ControlPlane') ||
            request.kind.kind.endsWith('MachinePool')
          )
        )
      )
    ) ||
    (
      request.operation == 'UPDATE' &&
      (
        (
          request.kind.kind == 'Cluster' &&
          (
            (
              object.?spec.?topology.?workers.?machineDeployments != oldObject.?spec.?topology.?workers.?machineDeployments &&
              oldObject.?spec.?topology.?workers.?machineDeployments.orValue([]).exists(stored,
                !object.?spec.?topology.?workers.?machineDeployments.orValue([]).exists(kept,
                  kept.?name == stored.?name))
            ) ||
            (
              object.?spec.?topology.?workers.?machinePools != oldObject.?spec.?topology.?workers.?machinePools &&
              oldObject.?spec.?topology.?workers.?machinePools.orValue([]).exists(stored,
                !object.?spec.?topology.?workers.?machinePools.orValue([]).exists(kept,
                  kept.?name == stored.?name))
            ) ||
            object.?metadata.?annotations[?'hive.openshift.io/protected-delete'] != oldObject.?metadata.?annotations[?'hive.openshift.io/protected-delete'] ||
            object.?metadata.?labels[?'fleetwarden/protect'] != oldObject.?metadata.?labels[?'fleetwarden/protect'] ||
            object.?metadata.?labels[?'policy.kruise.io/delete-protection'] != oldObject.?metadata.?labels[?'policy.kruise.io/delete-protection'] ||
            object.?metadata.?labels[?'resourcetemplate.karmada.io/deletion-protected'] != oldObject.?metadata.?labels[?'resourcetemplate.karmada.io/deletion-protected']
          )
        ) ||
        (
          request.kind.kind in ['Cluster', 'ClusterClaim', 'ClusterDeployment', 'ClusterPool', 'CustomResourceDefinition', 'HostedCluster', 'HostedControlPlane', 'MachineDeployment', 'MachinePool', 'Namespace', 'NodePool'] &&
          (
            object.?metadata.?annotations[?'hive.openshift.io/protected-delete'] != oldObject.?metadata.?annotations[?'hive.openshift.io/protected-delete'] ||
            object.?metadata.?labels[?'fleetwarden/protect'] != oldObject.?metadata.?labels[?'fleetwarden/protect'] ||
            object.?metadata.?labels[?'policy.kruise.io/delete-protection'] != oldObject.?metadata.?labels[?'policy.kruise.io/delete-protection'] ||
            object.?metadata.?labels[?'resourcetemplate.karmada.io/deletion-protected'] != oldObject.?metadata.?labels[?'resourcetemplate.karmada.io/deletion-protected']
          )
        ) ||
        (
          request.kind.kind == 'Cluster' &&
          (
            (
              object.?spec.?rkeConfig.?machinePools != oldObject.?spec.?rkeConfig.?machinePools &&
              oldObject.?spec.?rkeConfig.?machinePools.orValue([]).exists(stored,
                !object.?spec.?rkeConfig.?machinePools.orValue([]).exists(kept,
                  kept.?name == stored.?name))
            ) ||
            object.?metadata.?annotations[?'hive.openshift.io/protected-delete'] != oldObject.?metadata.?annotations[?'hive.openshift.io/protected-delete'] ||
            object.?metadata.?labels[?'fleetwarden/protect'] != oldObject.?metadata.?labels[?'fleetwarden/protect'] ||
            object.?metadata.?labels[?'policy.kruise.io/delete-protection'] != oldObject.?metadata.?labels[?'policy.kruise.io/delete-protection'] ||
            object.?metadata.?labels[?'resourcetemplate.karmada.io/deletion-protected'] != oldObject.?metadata.?labels[?'resourcetemplate.karmada.io/deletion-protected']
          )
        ) ||
        (
          request.kind.group in ['controlplane.cluster.x-k8s.io', 'rke-machine.cattle.io', 'rke.cattle.io', 'vmware.infrastructure.cluster.x-k8s.io'] &&
          (
            request.kind.kind.endsWith('Cluster') ||
            request.kind.kind.endsWith('ControlPlane') ||
            request.kind.kind.endsWith('MachinePool')
          ) &&
          (
            object.?metadata.?annotations[?'hive.openshift.io/protected-delete'] != oldObject.?metadata.?annotations[?'hive.openshift.io/protected-delete'] ||
            object.?metadata.?labels[?'fleetwarden/protect'] != oldObject.?metadata.?labels[?'fleetwarden/protect'] ||
            object.?metadata.?labels[?'policy.kruise.io/delete-protection'] != oldObject.?metadata.?labels[?'policy.kruise.io/delete-protection'] ||
            object.?metadata.?labels[?'resourcetemplate.karmada.io/deletion-protected'] != oldObject.?metadata.?labels[?'resourcetemplate.karmada.io/deletion-protected']
          )
        ) ||
        (
          request.kind.group == 'infrastructure.cluster.x-k8s.io' &&
          (
            (
              request.kind.kind in ['AzureASOManagedCluster', 'AzureASOManagedControlPlane', 'AzureASOManagedMachinePool'] &&
              object.?spec.?resources != oldObject.?spec.?resources &&
              oldObject.?spec.?resources.orValue([]).exists(stored,
                !object.?spec.?resources.orValue([]).exists(kept,
                  kept.?kind == stored.?kind &&
                  kept.?metadata.?name == stored.?metadata.?name))
            ) ||
            (
              (
                request.kind.kind.endsWith('Cluster') ||
                request.kind.kind.endsWith('ControlPlane') ||
                request.kind.kind.endsWith('MachinePool')
              ) &&
              (
                object.?metadata.?annotations[?'hive.openshift.io/protected-delete'] != oldObject.?metadata.?annotations[?'hive.openshift.io/protected-delete'] ||
                object.?metadata.?labels[?'fleetwarden/protect'] != oldObject.?metadata.?labels[?'fleetwarden/protect'] ||
                object.?metadata.?labels[?'policy.kruise.io/delete-protection'] != oldObject.?metadata.?labels[?'policy.kruise.io/delete-protection'] ||
                object.?metadata.?labels[?'resourcetemplate.karmada.io/deletion-protected'] != oldObject.?metadata.?labels[?'resourcetemplate.karmada.io/deletion-protected']
              )
            )
          )
        )
      )
    ) ||
    (
      request.operation == 'DELETE' &&
      (
        request.kind.kind in ['Cluster', 'ClusterClaim', 'ClusterDeployment', 'ClusterPool', 'CustomResourceDefinition', 'HostedCluster', 'HostedControlPlane', 'MachineDeployment', 'MachinePool', 'MachineSet', 'Namespace', 'NodePool'] ||
        (
          request.kind.kind == 'Machine' &&
          (
            oldObject.?metadata.?labels[?'cluster.x-k8s.io/control-plane'].hasValue() ||
            oldObject.?metadata.?labels[?'rke.cattle.io/etcd-role'].hasValue()
          ) &&
          (
            !request.userInfo.username.startsWith('system:serviceaccount:') ||
            request.userInfo.username.matches('^(system:serviceaccount:.*:argocd-.*|system:serviceaccount:.*:openshift-gitops-.*)$')
          )
        ) ||
        (
          request.kind.kind == 'PersistentVolumeClaim' &&
          oldObject.metadata.name.startsWith('data-etcd-')
        ) ||
        (
          request.kind.group in ['controlplane.cluster.x-k8s.io', 'infrastructure.cluster.x-k8s.io', 'rke-machine.cattle.io', 'rke.cattle.io', 'vmware.infrastructure.cluster.x-k8s.io'] &&
          (
            request.kind.kind.endsWith('Cluster') ||
            request.kind.kind.endsWith('ControlPlane') ||
            request.kind.kind.endsWith('MachinePool') ||
            (
              request.kind.kind.endsWith('Machine') &&
              (
                oldObject.?metadata.?labels[?'cluster.x-k8s.io/control-plane'].hasValue() ||
                oldObject.?metadata.?labels[?'rke.cattle.io/etcd-role'].hasValue()
              ) &&
              (
                !request.userInfo.username.startsWith('system:serviceaccount:') ||
                request.userInfo.username.matches('^(system:serviceaccount:.*:argocd-.*|system:serviceaccount:.*:openshift-gitops-.*)$')
              )
            ) ||
            (
              request.kind.kind.endsWith('Template') &&
              oldObject.?metadata.?labels[?'topology.cluster.x-k8s.io/owned'].hasValue() &&
              (
                !request.userInfo.username.startsWith('system:serviceaccount:') ||
                request.userInfo.username.matches('^(system:serviceaccount:.*:argocd-.*|system:serviceaccount:.*:openshift-gitops-.*)$')
              )
            )
          )
        ) ||
        (
          request.kind.group in ['containerservice.azure.com', 'kubernetesconfiguration.azure.com', 'network.azure.com', 'resources.azure.com'] &&
          oldObject.metadata.?ownerReferences.orValue([]).exists(owner,
            owner.apiVersion.startsWith('infrastructure.cluster.x-k8s.io/'))
        ) ||
        (
          request.kind.group == 'bootstrap.cluster.x-k8s.io' &&
          request.kind.kind.endsWith('Template') &&
          oldObject.?metadata.?labels[?'topology.cluster.x-k8s.io/owned'].hasValue() &&
          (
            !request.userInfo.username.startsWith('system:serviceaccount:') ||
            request.userInfo.username.matches('^(system:serviceaccount:.*:argocd-.*|system:serviceaccount:.*:openshift-gitops-.*)$')
          )
        )
      )
    )
  widenings:
    - expression: |
        request.operation == 'UPDATE' &&
        object.?metadata.?labels != oldObject.?metadata.?labels
      paths:
        - exempt.labels
        - protect.selector
finalizer-guard:
  filters: []
  optionalKinds: []
  presets: |
    request.operation == 'UPDATE' &&
    (
      (
        request.kind.kind == 'AzureMachine' &&
        !('azuremachine.infrastructure.cluster.x-k8s.io' in object.?metadata.?finalizers.orValue([])) &&
        'azuremachine.infrastructure.cluster.x-k8s.io' in oldObject.?metadata.?finalizers.orValue([]) &&
        !(
          request.userInfo.username == 'system:serviceaccount:capz-system:capz-manager' ||
          request.userInfo.username == 'system:serviceaccount:' + request.?namespace.orValue('') + ':capi-provider' ||
          request.userInfo.username == 'system:serviceaccount:openshift-cluster-api:capi-controllers')
      ) ||
      (
        request.kind.kind == 'AWSMachine' &&
        !('awsmachine.infrastructure.cluster.x-k8s.io' in object.?metadata.?finalizers.orValue([])) &&
        'awsmachine.infrastructure.cluster.x-k8s.io' in oldObject.?metadata.?finalizers.orValue([]) &&
        !(
          request.userInfo.username == 'system:serviceaccount:capa-system:capa-controller-manager' ||
          request.userInfo.username == 'system:serviceaccount:' + request.?namespace.orValue('') + ':capi-provider' ||
          request.userInfo.username == 'system:serviceaccount:openshift-cluster-api:capi-controllers')
      ) ||
      (
        request.kind.kind == 'Cluster' &&
        !('cluster.cluster.x-k8s.io' in object.?metadata.?finalizers.orValue([])) &&
        'cluster.cluster.x-k8s.io' in oldObject.?metadata.?finalizers.orValue([]) &&
        !(
          request.userInfo.username == 'system:serviceaccount:capi-system:capi-manager' ||
          request.userInfo.username == 'system:serviceaccount:' + request.?namespace.orValue('') + ':cluster-api' ||
          request.userInfo.username == 'system:serviceaccount:openshift-cluster-api:capi-controllers')
      ) ||
      (
        request.kind.kind == 'Machine' &&
        !('machine.cluster.x-k8s.io' in object.?metadata.?finalizers.orValue([])) &&
        'machine.cluster.x-k8s.io' in oldObject.?metadata.?finalizers.orValue([]) &&
        !(
          request.userInfo.username == 'system:serviceaccount:capi-system:capi-manager' ||
          request.userInfo.username == 'system:serviceaccount:' + request.?namespace.orValue('') + ':cluster-api' ||
          request.userInfo.username == 'system:serviceaccount:openshift-cluster-api:capi-controllers')
      ) ||
      (
        request.kind.kind == 'HostedCluster' &&
        !('hypershift.openshift.io/finalizer' in object.?metadata.?finalizers.orValue([])) &&
        'hypershift.openshift.io/finalizer' in oldObject.?metadata.?finalizers.orValue([]) &&
        (
          !(
            request.userInfo.username == 'system:serviceaccount:hypershift:operator') ||
          [oldObject.?status.?conditions.orValue([])].exists(was,
            type(was) != list ||
            size(was) > 64 ||
            was.exists(c,
              c.?type.orValue('') == 'CloudResourcesDestroyed' &&
              c.?status.orValue('') == 'False' &&
              type(c) == map))
        )
      ) ||
      (
        request.kind.kind == 'NodePool' &&
        !('hypershift.openshift.io/finalizer' in object.?metadata.?finalizers.orValue([])) &&
        'hypershift.openshift.io/finalizer' in oldObject.?metadata.?finalizers.orValue([]) &&
        !(
          request.userInfo.username == 'system:serviceaccount:hypershift:operator')
      ) ||
      (
        request.kind.kind == 'AWSEndpointService' &&
        !('hypershift.openshift.io/control-plane-operator-finalizer' in object.?metadata.?finalizers.orValue([])) &&
        'hypershift.openshift.io/control-plane-operator-finalizer' in oldObject.?metadata.?finalizers.orValue([]) &&
        !(
          request.userInfo.username == 'system:serviceaccount:' + request.?namespace.orValue('') + ':control-plane-operator')
      ) ||
      (
        request.kind.kind == 'Namespace' &&
        !('kubernetes' in object.?spec.?finalizers.orValue([])) &&
        'kubernetes' in oldObject.?spec.?finalizers.orValue([]) &&
        !(
          request.userInfo.username == 'system:serviceaccount:kube-system:namespace-controller' ||
          request.userInfo.username == 'system:kube-controller-manager')
      ) ||
      (
        request.kind.kind == 'HostedControlPlane' &&
        !('hypershift.openshift.io/finalizer' in object.?metadata.?finalizers.orValue([])) &&
        'hypershift.openshift.io/finalizer' in oldObject.?metadata.?finalizers.orValue([]) &&
        (
          !request.userInfo.username.matches('^(system:.*|eks:.*|aksService|hcpService)$') ||
          request.userInfo.username.matches('^(system:admin|system:.*-break-glass:.*)$') ||
          request.?options.?fieldManager.orValue('').matches('^(kubectl.*|helm|argocd-controller|helm-controller|kustomize-controller|Terraform|HashiCorp|terraform-provider-.*|pulumi-.*)$') ||
          object.metadata.?managedFields.orValue([]).exists(entry,
            entry.?manager.orValue('').matches('^(kubectl.*|helm|argocd-controller|helm-controller|kustomize-controller|Terraform|HashiCorp|terraform-provider-.*|pulumi-.*)$') &&
            !(entry in oldObject.metadata.?managedFields.orValue([])))
        )
      ) ||
      (
        request.kind.kind == 'ClusterDeployment' &&
        !('hive.openshift.io/deprovision' in object.?metadata.?finalizers.orValue([])) &&
        'hive.openshift.io/deprovision' in oldObject.?metadata.?finalizers.orValue([]) &&
        (
          !request.userInfo.username.matches('^(system:.*|eks:.*|aksService|hcpService)$') ||
          request.userInfo.username.matches('^(system:admin|system:.*-break-glass:.*)$') ||
          request.?options.?fieldManager.orValue('').matches('^(kubectl.*|helm|argocd-controller|helm-controller|kustomize-controller|Terraform|HashiCorp|terraform-provider-.*|pulumi-.*)$') ||
          object.metadata.?managedFields.orValue([]).exists(entry,
            entry.?manager.orValue('').matches('^(kubectl.*|helm|argocd-controller|helm-controller|kustomize-controller|Terraform|HashiCorp|terraform-provider-.*|pulumi-.*)$') &&
            !(entry in oldObject.metadata.?managedFields.orValue([])))
        )
      ) ||
      (
        request.kind.kind in ['Node', 'NodeClaim'] &&
        !('karpenter.sh/termination' in object.?metadata.?finalizers.orValue([])) &&
        'karpenter.sh/termination' in oldObject.?metadata.?finalizers.orValue([]) &&
        (
          !request.userInfo.username.matches('^(system:.*|eks:.*|aksService|hcpService)$') ||
          request.userInfo.username.matches('^(system:admin|system:.*-break-glass:.*)$') ||
          request.?options.?fieldManager.orValue('').matches('^(kubectl.*|helm|argocd-controller|helm-controller|kustomize-controller|Terraform|HashiCorp|terraform-provider-.*|pulumi-.*)$') ||
          object.metadata.?managedFields.orValue([]).exists(entry,
            entry.?manager.orValue('').matches('^(kubectl.*|helm|argocd-controller|helm-controller|kustomize-controller|Terraform|HashiCorp|terraform-provider-.*|pulumi-.*)$') &&
            !(entry in oldObject.metadata.?managedFields.orValue([])))
        )
      ) ||
      (
        request.kind.kind == 'EC2NodeClass' &&
        !('karpenter.k8s.aws/termination' in object.?metadata.?finalizers.orValue([])) &&
        'karpenter.k8s.aws/termination' in oldObject.?metadata.?finalizers.orValue([]) &&
        (
          !request.userInfo.username.matches('^(system:.*|eks:.*|aksService|hcpService)$') ||
          request.userInfo.username.matches('^(system:admin|system:.*-break-glass:.*)$') ||
          request.?options.?fieldManager.orValue('').matches('^(kubectl.*|helm|argocd-controller|helm-controller|kustomize-controller|Terraform|HashiCorp|terraform-provider-.*|pulumi-.*)$') ||
          object.metadata.?managedFields.orValue([]).exists(entry,
            entry.?manager.orValue('').matches('^(kubectl.*|helm|argocd-controller|helm-controller|kustomize-controller|Terraform|HashiCorp|terraform-provider-.*|pulumi-.*)$') &&
            !(entry in oldObject.metadata.?managedFields.orValue([])))
        )
      ) ||
      (
        request.kind.kind == 'BareMetalHost' &&
        !('baremetalhost.metal3.io' in object.?metadata.?finalizers.orValue([])) &&
        'baremetalhost.metal3.io' in oldObject.?metadata.?finalizers.orValue([]) &&
        (
          !request.userInfo.username.matches('^(system:.*|eks:.*|aksService|hcpService)$') ||
          request.userInfo.username.matches('^(system:admin|system:.*-break-glass:.*)$') ||
          request.?options.?fieldManager.orValue('').matches('^(kubectl.*|helm|argocd-controller|helm-controller|kustomize-controller|Terraform|HashiCorp|terraform-provider-.*|pulumi-.*)$') ||
          object.metadata.?managedFields.orValue([]).exists(entry,
            entry.?manager.orValue('').matches('^(kubectl.*|helm|argocd-controller|helm-controller|kustomize-controller|Terraform|HashiCorp|terraform-provider-.*|pulumi-.*)$') &&
            !(entry in oldObject.metadata.?managedFields.orValue([])))
        )
      ) ||
      (
        request.kind.group in ['controlplane.cluster.x-k8s.io', 'infrastructure.cluster.x-k8s.io', 'vmware.infrastructure.cluster.x-k8s.io'] &&
        oldObject.?metadata.?finalizers.orValue([]).exists(name,
          !(name in object.?metadata.?finalizers.orValue([])) &&
          name in oldObject.?metadata.?finalizers.orValue([]) &&
          (
            name.endsWith('.cluster.x-k8s.io') ||
            name.startsWith('infrastructure.cluster.x-k8s.io/')
          )) &&
        (
          !request.userInfo.username.matches('^(system:.*|eks:.*|aksService|hcpService)$') ||
          request.userInfo.username.matches('^(system:admin|system:.*-break-glass:.*)$') ||
          request.?options.?fieldManager.orValue('').matches('^(kubectl.*|helm|argocd-controller|helm-controller|kustomize-controller|Terraform|HashiCorp|terraform-provider-.*|pulumi-.*)$') ||
          object.metadata.?managedFields.orValue([]).exists(entry,
            entry.?manager.orValue('').matches('^(kubectl.*|helm|argocd-controller|helm-controller|kustomize-controller|Terraform|HashiCorp|terraform-provider-.*|pulumi-.*)$') &&
            !(entry in oldObject.metadata.?managedFields.orValue([])))
        )
      )
    )
  widenings:
    - expression: |
        request.operation == 'UPDATE' &&
        (
          (
            request.kind.kind == 'Cluster' &&
            !('cluster.cluster.x-k8s.io' in object.?metadata.?finalizers.orValue([])) &&
            'cluster.cluster.x-k8s.io' in oldObject.?metadata.?finalizers.orValue([])
          ) ||
          (
            request.kind.kind == 'Machine' &&
            !('machine.cluster.x-k8s.io' in object.?metadata.?finalizers.orValue([])) &&
            'machine.cluster.x-k8s.io' in oldObject.?metadata.?finalizers.orValue([])
          )
        )
      paths:
        - controllers.clusterApi
    - expression: |
        request.operation == 'UPDATE' &&
        object.?metadata.?labels != oldObject.?metadata.?labels
      paths:
        - exempt.labels
    - expression: |
        request.operation == 'UPDATE' &&
        request.kind.kind == 'AWSEndpointService' &&
        !('hypershift.openshift.io/control-plane-operator-finalizer' in object.?metadata.?finalizers.orValue([])) &&
        'hypershift.openshift.io/control-plane-operator-finalizer' in oldObject.?metadata.?finalizers.orValue([])
      paths:
        - controllers.controlPlaneOperator
    - expression: |
        request.operation == 'UPDATE' &&
        request.kind.kind == 'AWSMachine' &&
        !('awsmachine.infrastructure.cluster.x-k8s.io' in object.?metadata.?finalizers.orValue([])) &&
        'awsmachine.infrastructure.cluster.x-k8s.io' in oldObject.?metadata.?finalizers.orValue([])
      paths:
        - controllers.aws
    - expression: |
        request.operation == 'UPDATE' &&
        request.kind.kind == 'AzureMachine' &&
        !('azuremachine.infrastructure.cluster.x-k8s.io' in object.?metadata.?finalizers.orValue([])) &&
        'azuremachine.infrastructure.cluster.x-k8s.io' in oldObject.?metadata.?finalizers.orValue([])
      paths:
        - controllers.azure
    - expression: |
        request.operation == 'UPDATE' &&
        request.kind.kind == 'Namespace' &&
        !('kubernetes' in object.?spec.?finalizers.orValue([])) &&
        'kubernetes' in oldObject.?spec.?finalizers.orValue([])
      paths:
        - controllers.namespace
    - expression: |
        request.operation == 'UPDATE' &&
        request.kind.kind in ['HostedCluster', 'NodePool'] &&
        !('hypershift.openshift.io/finalizer' in object.?metadata.?finalizers.orValue([])) &&
        'hypershift.openshift.io/finalizer' in oldObject.?metadata.?finalizers.orValue([])
      paths:
        - controllers.hypershift
ha-pdb:
  filters:
    - expression: |
        !(
          request.userInfo.username.startsWith('system:serviceaccount:') &&
          (
            (request.operation == 'DELETE' ? oldObject : object).?metadata.?ownerReferences.orValue([]) != [] ||
            (
              request.kind.kind != 'PodDisruptionBudget' &&
              (request.operation == 'DELETE' ? oldObject : object).?metadata.?labels[?'hypershift.openshift.io/managed-by'].hasValue()
            )
          ))
      name: not-a-controllers-own-object
      unless:
        - workloadKinds
        - levels.*=deny
        - onLookupError=deny
  optionalKinds: []
  presets: |
    request.operation == 'CREATE' ||
    (
      request.operation == 'UPDATE' &&
      (
        (
          request.kind.kind == 'Deployment' &&
          !has(object.metadata.deletionTimestamp) &&
          (
            object.?metadata.?labels[?'hypershift.openshift.io/managed-by'] != oldObject.?metadata.?labels[?'hypershift.openshift.io/managed-by'] ||
            object.?metadata.?ownerReferences != oldObject.?metadata.?ownerReferences ||
            object.?spec.?replicas != oldObject.?spec.?replicas ||
            object.?spec.?template.?metadata.?labels != oldObject.?spec.?template.?metadata.?labels
          )
        ) ||
        (
          request.kind.kind == 'Scale' &&
          object.?spec.?replicas != oldObject.?spec.?replicas
        ) ||
        (
          request.kind.kind == 'StatefulSet' &&
          !has(object.metadata.deletionTimestamp) &&
          (
            object.?metadata.?labels[?'hypershift.openshift.io/managed-by'] != oldObject.?metadata.?labels[?'hypershift.openshift.io/managed-by'] ||
            object.?metadata.?ownerReferences != oldObject.?metadata.?ownerReferences ||
            object.?spec.?ordinals != oldObject.?spec.?ordinals ||
            object.?spec.?replicas != oldObject.?spec.?replicas ||
            object.?spec.?template.?metadata.?labels != oldObject.?spec.?template.?metadata.?labels
          )
        ) ||
        (
          request.kind.kind == 'DaemonSet' &&
          !has(object.metadata.deletionTimestamp) &&
          (
            object.?metadata.?labels[?'hypershift.openshift.io/managed-by'] != oldObject.?metadata.?labels[?'hypershift.openshift.io/managed-by'] ||
            object.?metadata.?ownerReferences != oldObject.?metadata.?ownerReferences ||
            object.?spec.?template.?metadata.?labels != oldObject.?spec.?template.?metadata.?labels
          )
        ) ||
        (
          request.kind.kind == 'Job' &&
          !has(object.metadata.deletionTimestamp) &&
          (
            object.?metadata.?annotations[?'argocd.argoproj.io/hook'] != oldObject.?metadata.?annotations[?'argocd.argoproj.io/hook'] ||
            object.?metadata.?annotations[?'argocd.argoproj.io/hook-delete-policy'] != oldObject.?metadata.?annotations[?'argocd.argoproj.io/hook-delete-policy'] ||
            object.?metadata.?annotations[?'helm.sh/hook'] != oldObject.?metadata.?annotations[?'helm.sh/hook'] ||
            object.?metadata.?annotations[?'helm.sh/hook-delete-policy'] != oldObject.?metadata.?annotations[?'helm.sh/hook-delete-policy'] ||
            object.?spec.?completionMode != oldObject.?spec.?completionMode ||
            object.?spec.?completions != oldObject.?spec.?completions ||
            object.?spec.?manualSelector != oldObject.?spec.?manualSelector ||
            object.?spec.?parallelism != oldObject.?spec.?parallelism ||
            object.?spec.?suspend != oldObject.?spec.?suspend ||
            object.?spec.?template.?metadata.?labels != oldObject.?spec.?template.?metadata.?labels ||
            object.?spec.?ttlSecondsAfterFinished != oldObject.?spec.?ttlSecondsAfterFinished
          )
        ) ||
        (
          request.kind.kind == 'CronJob' &&
          !has(object.metadata.deletionTimestamp) &&
          (
            object.?spec.?jobTemplate.?spec.?completionMode != oldObject.?spec.?jobTemplate.?spec.?completionMode ||
            object.?spec.?jobTemplate.?spec.?manualSelector != oldObject.?spec.?jobTemplate.?spec.?manualSelector ||
            object.?spec.?jobTemplate.?spec.?template.?metadata.?labels != oldObject.?spec.?jobTemplate.?spec.?template.?metadata.?labels ||
            object.?spec.?jobTemplate.?spec.?ttlSecondsAfterFinished != oldObject.?spec.?jobTemplate.?spec.?ttlSecondsAfterFinished ||
            object.?spec.?successfulJobsHistoryLimit != oldObject.?spec.?successfulJobsHistoryLimit ||
            object.?spec.?suspend != oldObject.?spec.?suspend
          )
        ) ||
        (
          request.kind.kind == 'HorizontalPodAutoscaler' &&
          !has(object.metadata.deletionTimestamp) &&
          (
            object.?spec.?minReplicas != oldObject.?spec.?minReplicas ||
            object.?spec.?scaleTargetRef != oldObject.?spec.?scaleTargetRef
          )
        ) ||
        (
          request.kind.kind == 'PodDisruptionBudget' &&
          !has(object.metadata.deletionTimestamp) &&
          object.?spec != oldObject.?spec
        )
      )
    ) ||
    request.operation == 'DELETE'
  widenings:
    - expression: |
        request.operation == 'UPDATE' &&
        object.?metadata.?labels != oldObject.?metadata.?labels
      paths:
        - exempt.labels
        - workloadSelector
name-pattern:
  filters: []
  optionalKinds:
    - |
      (
        request.kind.group.endsWith('aws.crossplane.io') ||
        request.kind.group.endsWith('aws.m.upbound.io') ||
        request.kind.group.endsWith('aws.upbound.io') ||
        request.kind.group.endsWith('azure.crossplane.io') ||
        request.kind.group.endsWith('azure.m.upbound.io') ||
        request.kind.group.endsWith('azure.upbound.io') ||
        request.kind.group.endsWith('gcp.crossplane.io') ||
        request.kind.group.endsWith('gcp.m.upbound.io') ||
        request.kind.group.endsWith('gcp.upbound.io')
      ) &&
      (
        request.operation == 'CREATE' ||
        (
          request.operation == 'UPDATE' &&
          !has(object.metadata.deletionTimestamp) &&
          (
            (
              object.?metadata.?annotations[?'crossplane.io/external-name'].orValue(object.metadata.name) != oldObject.?metadata.?annotations[?'crossplane.io/external-name'].orValue(object.metadata.name) &&
              !object.?spec.?forProvider.?name.hasValue()
            ) ||
            object.?spec.?forProvider.?name != oldObject.?spec.?forProvider.?name
          )
        )
      )
    - |
      request.kind.group.endsWith('azure.com') &&
      (
        request.operation == 'CREATE' ||
        (
          request.operation == 'UPDATE' &&
          !has(object.metadata.deletionTimestamp) &&
          object.?spec.?azureName.orValue(object.metadata.name) != oldObject.?spec.?azureName.orValue(object.metadata.name)
        )
      )
    - |
      request.kind.group.endsWith('services.k8s.aws') &&
      (
        request.operation == 'CREATE' ||
        (
          request.operation == 'UPDATE' &&
          !has(object.metadata.deletionTimestamp) &&
          (
            (
              request.kind.kind == 'App' &&
              object.?spec.?appName != oldObject.?spec.?appName
            ) ||
            (
              request.kind.kind == 'CacheCluster' &&
              object.?spec.?cacheClusterID != oldObject.?spec.?cacheClusterID
            ) ||
            (
              request.kind.kind == 'DBCluster' &&
              object.?spec.?dbClusterIdentifier != oldObject.?spec.?dbClusterIdentifier
            ) ||
            (
              request.kind.kind == 'DBInstance' &&
              object.?spec.?dbInstanceIdentifier != oldObject.?spec.?dbInstanceIdentifier
            ) ||
            (
              request.kind.kind == 'DBSnapshot' &&
              object.?spec.?dbSnapshotIdentifier != oldObject.?spec.?dbSnapshotIdentifier
            ) ||
            (
              request.kind.kind == 'DeliveryStream' &&
              object.?spec.?deliveryStreamName != oldObject.?spec.?deliveryStreamName
            ) ||
            (
              request.kind.kind == 'Domain' &&
              object.?spec.?domainName != oldObject.?spec.?domainName
            ) ||
            (
              request.kind.kind == 'EndpointConfig' &&
              object.?spec.?endpointConfigName != oldObject.?spec.?endpointConfigName
            ) ||
            (
              request.kind.kind == 'Endpoint' &&
              object.?spec.?endpointName != oldObject.?spec.?endpointName
            ) ||
            (
              request.kind.kind == 'FeatureGroup' &&
              object.?spec.?featureGroupName != oldObject.?spec.?featureGroupName
            ) ||
            (
              request.kind.kind == 'Firewall' &&
              object.?spec.?firewallName != oldObject.?spec.?firewallName
            ) ||
            (
              request.kind.kind == 'FirewallPolicy' &&
              object.?spec.?firewallPolicyName != oldObject.?spec.?firewallPolicyName
            ) ||
            (
              request.kind.kind == 'GlobalCluster' &&
              object.?spec.?globalClusterIdentifier != oldObject.?spec.?globalClusterIdentifier
            ) ||
            (
              request.kind.kind == 'GlobalTable' &&
              object.?spec.?globalTableName != oldObject.?spec.?globalTableName
            ) ||
            (
              request.kind.kind == 'Harness' &&
              object.?spec.?harnessName != oldObject.?spec.?harnessName
            ) ||
            (
              request.kind.kind == 'HyperParameterTuningJob' &&
              object.?spec.?hyperParameterTuningJobName != oldObject.?spec.?hyperParameterTuningJobName
            ) ||
            (
              request.kind.kind == 'InferenceComponent' &&
              object.?spec.?inferenceComponentName != oldObject.?spec.?inferenceComponentName
            ) ||
            (
              request.kind.kind == 'Keyspace' &&
              object.?spec.?keyspaceName != oldObject.?spec.?keyspaceName
            ) ||
            (
              request.kind.kind == 'Model' &&
              object.?spec.?modelName != oldObject.?spec.?modelName
            ) ||
            (
              request.kind.kind == 'ModelPackageGroup' &&
              object.?spec.?modelPackageGroupName != oldObject.?spec.?modelPackageGroupName
            ) ||
            (
              request.kind.kind == 'ModelPackage' &&
              object.?spec.?modelPackageName != oldObject.?spec.?modelPackageName
            ) ||
            (
              request.kind.kind == 'MonitoringSchedule' &&
              object.?spec.?monitoringScheduleName != oldObject.?spec.?monitoringScheduleName
            ) ||
            object.?spec.?name != oldObject.?spec.?name ||
            (
              request.kind.kind == 'NotebookInstanceLifecycleConfig' &&
              object.?spec.?notebookInstanceLifecycleConfigName != oldObject.?spec.?notebookInstanceLifecycleConfigName
            ) ||
            (
              request.kind.kind == 'NotebookInstance' &&
              object.?spec.?notebookInstanceName != oldObject.?spec.?notebookInstanceName
            ) ||
            (
              request.kind.kind == 'Pipeline' &&
              object.?spec.?pipelineName != oldObject.?spec.?pipelineName
            ) ||
            (
              request.kind.kind == 'ProcessingJob' &&
              object.?spec.?processingJobName != oldObject.?spec.?processingJobName
            ) ||
            (
              request.kind.kind == 'Project' &&
              object.?spec.?projectName != oldObject.?spec.?projectName
            ) ||
            (
              request.kind.kind == 'Queue' &&
              object.?spec.?queueName != oldObject.?spec.?queueName
            ) ||
            (
              request.kind.kind == 'ReplicationGroup' &&
              object.?spec.?replicationGroupID != oldObject.?spec.?replicationGroupID
            ) ||
            (
              request.kind.kind == 'RuleGroup' &&
              object.?spec.?ruleGroupName != oldObject.?spec.?ruleGroupName
            ) ||
            (
              request.kind.kind == 'Space' &&
              object.?spec.?spaceName != oldObject.?spec.?spaceName
            ) ||
            (
              request.kind.kind == 'Table' &&
              object.?spec.?tableName != oldObject.?spec.?tableName
            ) ||
            (
              request.kind.kind == 'TrainingJob' &&
              object.?spec.?trainingJobName != oldObject.?spec.?trainingJobName
            ) ||
            (
              request.kind.kind == 'TransformJob' &&
              object.?spec.?transformJobName != oldObject.?spec.?transformJobName
            ) ||
            (
              request.kind.kind == 'UserProfile' &&
              object.?spec.?userProfileName != oldObject.?spec.?userProfileName
            )
          )
        )
      )
    - |
      request.kind.group.endsWith('cnrm.cloud.google.com') &&
      (
        request.operation == 'CREATE' ||
        (
          request.operation == 'UPDATE' &&
          !has(object.metadata.deletionTimestamp) &&
          object.?spec.?resourceID.orValue(object.metadata.name) != oldObject.?spec.?resourceID.orValue(object.metadata.name)
        )
      )
  presets: |
    request.operation == 'CREATE' ||
    (
      request.operation == 'UPDATE' &&
      (
        (
          request.kind.kind == 'Cluster' &&
          !has(object.metadata.deletionTimestamp) &&
          (
            object.?spec.?topology.?workers.?machineDeployments.orValue([]).map(pool, pool.?name) != oldObject.?spec.?topology.?workers.?machineDeployments.orValue([]).map(pool, pool.?name) ||
            object.?spec.?topology.?workers.?machinePools.orValue([]).map(pool, pool.?name) != oldObject.?spec.?topology.?workers.?machinePools.orValue([]).map(pool, pool.?name) ||
            object.?spec.?controlPlaneRef.?kind != oldObject.?spec.?controlPlaneRef.?kind ||
            object.?spec.?infrastructureRef.?kind != oldObject.?spec.?infrastructureRef.?kind
          )
        ) ||
        (
          request.kind.kind == 'MachineDeployment' &&
          !has(object.metadata.deletionTimestamp) &&
          (
            object.?metadata.?labels[?'cluster.x-k8s.io/cluster-name'] != oldObject.?metadata.?labels[?'cluster.x-k8s.io/cluster-name'] ||
            object.?metadata.?ownerReferences != oldObject.?metadata.?ownerReferences ||
            object.?spec.?clusterName != oldObject.?spec.?clusterName ||
            object.?spec.?infrastructureTemplate.?kind != oldObject.?spec.?infrastructureTemplate.?kind ||
            object.?spec.?machineNaming.?template != oldObject.?spec.?machineNaming.?template ||
            object.?spec.?machineNamingStrategy.?template != oldObject.?spec.?machineNamingStrategy.?template ||
            object.?spec.?machineTemplate.?infrastructureRef.?kind != oldObject.?spec.?machineTemplate.?infrastructureRef.?kind ||
            object.?spec.?machineTemplate.?spec.?infrastructureRef.?kind != oldObject.?spec.?machineTemplate.?spec.?infrastructureRef.?kind ||
            object.?spec.?template.?spec.?failureDomain != oldObject.?spec.?template.?spec.?failureDomain ||
            object.?spec.?template.?spec.?infrastructureRef.?kind != oldObject.?spec.?template.?spec.?infrastructureRef.?kind
          )
        ) ||
        (
          request.kind.kind == 'AWSManagedControlPlane' &&
          !has(object.metadata.deletionTimestamp) &&
          (
            object.?metadata.?labels[?'cluster.x-k8s.io/cluster-name'] != oldObject.?metadata.?labels[?'cluster.x-k8s.io/cluster-name'] ||
            object.?metadata.?ownerReferences != oldObject.?metadata.?ownerReferences ||
            object.?spec.?clusterName != oldObject.?spec.?clusterName ||
            object.?spec.?eksClusterName != oldObject.?spec.?eksClusterName ||
            object.?spec.?roleName != oldObject.?spec.?roleName
          )
        ) ||
        (
          request.kind.kind in ['KThreesControlPlane', 'RKE2ControlPlane', 'TalosControlPlane'] &&
          !has(object.metadata.deletionTimestamp) &&
          (
            object.?spec.?infrastructureTemplate.?kind != oldObject.?spec.?infrastructureTemplate.?kind ||
            object.?spec.?infrastructureTemplate.?name != oldObject.?spec.?infrastructureTemplate.?name ||
            object.?spec.?machineTemplate.?infrastructureRef.?kind != oldObject.?spec.?machineTemplate.?infrastructureRef.?kind ||
            object.?spec.?machineTemplate.?infrastructureRef.?name != oldObject.?spec.?machineTemplate.?infrastructureRef.?name ||
            object.?spec.?machineTemplate.?spec.?infrastructureRef.?kind != oldObject.?spec.?machineTemplate.?spec.?infrastructureRef.?kind ||
            object.?spec.?machineTemplate.?spec.?infrastructureRef.?name != oldObject.?spec.?machineTemplate.?spec.?infrastructureRef.?name ||
            object.?spec.?template.?spec.?infrastructureRef.?kind != oldObject.?spec.?template.?spec.?infrastructureRef.?kind
          )
        ) ||
        (
          request.kind.kind == 'KamajiControlPlane' &&
          !has(object.metadata.deletionTimestamp) &&
          object.?spec.?deployment.?externalClusterReference != oldObject.?spec.?deployment.?externalClusterReference
        ) ||
        (
          request.kind.kind == 'KubeadmControlPlane' &&
          !has(object.metadata.deletionTimestamp) &&
          (
            object.?spec.?infrastructureTemplate.?kind != oldObject.?spec.?infrastructureTemplate.?kind ||
            object.?spec.?machineNaming.?template != oldObject.?spec.?machineNaming.?template ||
            object.?spec.?machineNamingStrategy.?template != oldObject.?spec.?machineNamingStrategy.?template ||
            object.?spec.?machineTemplate.?infrastructureRef.?kind != oldObject.?spec.?machineTemplate.?infrastructureRef.?kind ||
            object.?spec.?machineTemplate.?spec.?infrastructureRef.?kind != oldObject.?spec.?machineTemplate.?spec.?infrastructureRef.?kind ||
            object.?spec.?template.?spec.?infrastructureRef.?kind != oldObject.?spec.?template.?spec.?infrastructureRef.?kind
          )
        ) ||
        (
          request.kind.kind == 'ROSAControlPlane' &&
          !has(object.metadata.deletionTimestamp) &&
          (
            object.?spec.?domainPrefix != oldObject.?spec.?domainPrefix ||
            object.?spec.?rosaClusterName != oldObject.?spec.?rosaClusterName
          )
        ) ||
        (
          request.kind.kind == 'AWSCluster' &&
          !has(object.metadata.deletionTimestamp) &&
          (
            object.?metadata.?annotations[?'cluster.x-k8s.io/managed-by'] != oldObject.?metadata.?annotations[?'cluster.x-k8s.io/managed-by'] ||
            object.?metadata.?labels[?'cluster.x-k8s.io/cluster-name'] != oldObject.?metadata.?labels[?'cluster.x-k8s.io/cluster-name'] ||
            object.?metadata.?ownerReferences != oldObject.?metadata.?ownerReferences ||
            object.?spec.?clusterName != oldObject.?spec.?clusterName ||
            object.?spec.?controlPlaneLoadBalancer.?loadBalancerType != oldObject.?spec.?controlPlaneLoadBalancer.?loadBalancerType ||
            object.?spec.?controlPlaneLoadBalancer.?name != oldObject.?spec.?controlPlaneLoadBalancer.?name ||
            object.?spec.?s3Bucket.?name != oldObject.?spec.?s3Bucket.?name ||
            object.?spec.?secondaryControlPlaneLoadBalancer.?name != oldObject.?spec.?secondaryControlPlaneLoadBalancer.?name
          )
        ) ||
        (
          request.kind.kind == 'AWSClusterRoleIdentity' &&
          !has(object.metadata.deletionTimestamp) &&
          object.?spec.?sessionName != oldObject.?spec.?sessionName
        ) ||
        (
          request.kind.kind == 'AWSFargateProfile' &&
          !has(object.metadata.deletionTimestamp) &&
          (
            object.?spec.?profileName != oldObject.?spec.?profileName ||
            object.?spec.?roleName != oldObject.?spec.?roleName
          )
        ) ||
        (
          request.kind.kind == 'AWSMachinePool' &&
          !has(object.metadata.deletionTimestamp) &&
          object.?spec.?lifecycleHooks != oldObject.?spec.?lifecycleHooks
        ) ||
        (
          request.kind.kind == 'AWSManagedMachinePool' &&
          !has(object.metadata.deletionTimestamp) &&
          (
            object.?metadata.?labels[?'cluster.x-k8s.io/cluster-name'] != oldObject.?metadata.?labels[?'cluster.x-k8s.io/cluster-name'] ||
            object.?metadata.?ownerReferences != oldObject.?metadata.?ownerReferences ||
            object.?spec.?awsLaunchTemplate != oldObject.?spec.?awsLaunchTemplate ||
            object.?spec.?clusterName != oldObject.?spec.?clusterName ||
            object.?spec.?eksNodegroupName != oldObject.?spec.?eksNodegroupName ||
            object.?spec.?roleName != oldObject.?spec.?roleName
          )
        ) ||
        (
          request.kind.kind in ['AzureASOManagedCluster', 'AzureASOManagedControlPlane', 'AzureASOManagedMachinePool'] &&
          !has(object.metadata.deletionTimestamp) &&
          object.?spec.?resources != oldObject.?spec.?resources
        ) ||
        (
          request.kind.kind == 'AzureCluster' &&
          !has(object.metadata.deletionTimestamp) &&
          (
            object.?metadata.?annotations[?'cluster.x-k8s.io/managed-by'] != oldObject.?metadata.?annotations[?'cluster.x-k8s.io/managed-by'] ||
            object.?metadata.?labels[?'cluster.x-k8s.io/cluster-name'] != oldObject.?metadata.?labels[?'cluster.x-k8s.io/cluster-name'] ||
            object.?metadata.?ownerReferences != oldObject.?metadata.?ownerReferences ||
            object.?spec.?bastionSpec.?azureBastion.?name != oldObject.?spec.?bastionSpec.?azureBastion.?name ||
            object.?spec.?bastionSpec.?azureBastion.?publicIP.?dnsName != oldObject.?spec.?bastionSpec.?azureBastion.?publicIP.?dnsName ||
            object.?spec.?bastionSpec.?azureBastion.?publicIP.?name != oldObject.?spec.?bastionSpec.?azureBastion.?publicIP.?name ||
            object.?spec.?bastionSpec.?azureBastion.?subnet.?routeTable.?name != oldObject.?spec.?bastionSpec.?azureBastion.?subnet.?routeTable.?name ||
            object.?spec.?bastionSpec.?azureBastion.?subnet.?securityGroup.?name != oldObject.?spec.?bastionSpec.?azureBastion.?subnet.?securityGroup.?name ||
            object.?spec.?clusterName != oldObject.?spec.?clusterName ||
            object.?spec.?controlPlaneEnabled != oldObject.?spec.?controlPlaneEnabled ||
            object.?spec.?networkSpec.?additionalAPIServerLBPorts != oldObject.?spec.?networkSpec.?additionalAPIServerLBPorts ||
            object.?spec.?networkSpec.?apiServerLB.?backendPool.?name != oldObject.?spec.?networkSpec.?apiServerLB.?backendPool.?name ||
            object.?spec.?networkSpec.?apiServerLB.?frontendIPs != oldObject.?spec.?networkSpec.?apiServerLB.?frontendIPs ||
            object.?spec.?networkSpec.?apiServerLB.?name != oldObject.?spec.?networkSpec.?apiServerLB.?name ||
            object.?spec.?networkSpec.?apiServerLB.?type != oldObject.?spec.?networkSpec.?apiServerLB.?type ||
            object.?spec.?networkSpec.?controlPlaneOutboundLB.?frontendIPsCount != oldObject.?spec.?networkSpec.?controlPlaneOutboundLB.?frontendIPsCount ||
            object.?spec.?networkSpec.?controlPlaneOutboundLB.?name != oldObject.?spec.?networkSpec.?controlPlaneOutboundLB.?name ||
            object.?spec.?networkSpec.?nodeOutboundLB.?backendPool.?name != oldObject.?spec.?networkSpec.?nodeOutboundLB.?backendPool.?name ||
            object.?spec.?networkSpec.?nodeOutboundLB.?frontendIPsCount != oldObject.?spec.?networkSpec.?nodeOutboundLB.?frontendIPsCount ||
            object.?spec.?networkSpec.?nodeOutboundLB.?name != oldObject.?spec.?networkSpec.?nodeOutboundLB.?name ||
            object.?spec.?networkSpec.?privateDNSZoneResourceGroup != oldObject.?spec.?networkSpec.?privateDNSZoneResourceGroup ||
            object.?spec.?networkSpec.?subnets != oldObject.?spec.?networkSpec.?subnets ||
            object.?spec.?networkSpec.?vnet.?name != oldObject.?spec.?networkSpec.?vnet.?name ||
            object.?spec.?networkSpec.?vnet.?peerings != oldObject.?spec.?networkSpec.?vnet.?peerings ||
            object.?spec.?networkSpec.?vnet.?resourceGroup != oldObject.?spec.?networkSpec.?vnet.?resourceGroup ||
            object.?spec.?resourceGroup != oldObject.?spec.?resourceGroup
          )
        ) ||
        (
          request.kind.kind == 'AzureMachine' &&
          !has(object.metadata.deletionTimestamp) &&
          (
            object.?spec.?dataDisks != oldObject.?spec.?dataDisks ||
            object.?spec.?osDisk.?osType != oldObject.?spec.?osDisk.?osType ||
            object.?spec.?providerID != oldObject.?spec.?providerID
          )
        ) ||
        (
          request.kind.kind == 'AzureMachinePool' &&
          !has(object.metadata.deletionTimestamp) &&
          (
            object.?spec.?template.?dataDisks != oldObject.?spec.?template.?dataDisks ||
            object.?spec.?template.?osDisk.?osType != oldObject.?spec.?template.?osDisk.?osType
          )
        ) ||
        (
          request.kind.kind == 'AzureManagedControlPlane' &&
          !has(object.metadata.deletionTimestamp) &&
          (
            object.?metadata.?labels[?'cluster.x-k8s.io/cluster-name'] != oldObject.?metadata.?labels[?'cluster.x-k8s.io/cluster-name'] ||
            object.?metadata.?ownerReferences != oldObject.?metadata.?ownerReferences ||
            object.?spec.?clusterName != oldObject.?spec.?clusterName ||
            object.?spec.?dnsPrefix != oldObject.?spec.?dnsPrefix ||
            object.?spec.?fleetsMember != oldObject.?spec.?fleetsMember ||
            object.?spec.?location != oldObject.?spec.?location ||
            object.?spec.?nodeResourceGroupName != oldObject.?spec.?nodeResourceGroupName ||
            object.?spec.?resourceGroupName != oldObject.?spec.?resourceGroupName ||
            object.?spec.?virtualNetwork.?name != oldObject.?spec.?virtualNetwork.?name ||
            object.?spec.?virtualNetwork.?resourceGroup != oldObject.?spec.?virtualNetwork.?resourceGroup ||
            object.?spec.?virtualNetwork.?subnet.?name != oldObject.?spec.?virtualNetwork.?subnet.?name ||
            object.?spec.?virtualNetwork.?subnet.?privateEndpoints != oldObject.?spec.?virtualNetwork.?subnet.?privateEndpoints
          )
        ) ||
        (
          request.kind.kind == 'AzureManagedMachinePool' &&
          !has(object.metadata.deletionTimestamp) &&
          (
            object.?spec.?name != oldObject.?spec.?name ||
            object.?spec.?osType != oldObject.?spec.?osType
          )
        ) ||
        (
          request.kind.kind == 'GCPCluster' &&
          !has(object.metadata.deletionTimestamp) &&
          (
            object.?metadata.?annotations[?'cluster.x-k8s.io/managed-by'] != oldObject.?metadata.?annotations[?'cluster.x-k8s.io/managed-by'] ||
            object.?metadata.?labels[?'cluster.x-k8s.io/cluster-name'] != oldObject.?metadata.?labels[?'cluster.x-k8s.io/cluster-name'] ||
            object.?metadata.?ownerReferences != oldObject.?metadata.?ownerReferences ||
            object.?spec.?clusterName != oldObject.?spec.?clusterName ||
            object.?spec.?loadBalancer.?apiServerInstanceGroupTagOverride != oldObject.?spec.?loadBalancer.?apiServerInstanceGroupTagOverride ||
            object.?spec.?loadBalancer.?internalLoadBalancer.?name != oldObject.?spec.?loadBalancer.?internalLoadBalancer.?name ||
            object.?spec.?loadBalancer.?loadBalancerType != oldObject.?spec.?loadBalancer.?loadBalancerType ||
            object.?spec.?network.?firewall.?defaultRulesManagement != oldObject.?spec.?network.?firewall.?defaultRulesManagement ||
            object.?spec.?network.?firewall.?firewallRules != oldObject.?spec.?network.?firewall.?firewallRules ||
            object.?spec.?network.?hostProject != oldObject.?spec.?network.?hostProject ||
            object.?spec.?network.?name != oldObject.?spec.?network.?name ||
            object.?spec.?network.?subnets != oldObject.?spec.?network.?subnets ||
            object.?spec.?project != oldObject.?spec.?project ||
            object.?spec.?region != oldObject.?spec.?region
          )
        ) ||
        (
          request.kind.kind == 'GCPMachine' &&
          !has(object.metadata.deletionTimestamp) &&
          (
            object.?metadata.?labels[?'cluster.x-k8s.io/cluster-name'] != oldObject.?metadata.?labels[?'cluster.x-k8s.io/cluster-name'] ||
            object.?metadata.?labels[?'cluster.x-k8s.io/control-plane'] != oldObject.?metadata.?labels[?'cluster.x-k8s.io/control-plane'] ||
            object.?metadata.?ownerReferences != oldObject.?metadata.?ownerReferences ||
            object.?spec.?additionalNetworkTags != oldObject.?spec.?additionalNetworkTags ||
            object.?spec.?clusterName != oldObject.?spec.?clusterName
          )
        ) ||
        (
          request.kind.kind == 'GCPMachinePool' &&
          !has(object.metadata.deletionTimestamp) &&
          (
            object.?metadata.?labels[?'cluster.x-k8s.io/cluster-name'] != oldObject.?metadata.?labels[?'cluster.x-k8s.io/cluster-name'] ||
            object.?metadata.?ownerReferences != oldObject.?metadata.?ownerReferences ||
            object.?spec.?additionalNetworkTags != oldObject.?spec.?additionalNetworkTags ||
            object.?spec.?clusterName != oldObject.?spec.?clusterName
          )
        ) ||
        (
          request.kind.kind == 'GCPManagedCluster' &&
          !has(object.metadata.deletionTimestamp) &&
          (
            object.?metadata.?annotations[?'cluster.x-k8s.io/managed-by'] != oldObject.?metadata.?annotations[?'cluster.x-k8s.io/managed-by'] ||
            object.?spec.?network.?hostProject != oldObject.?spec.?network.?hostProject ||
            object.?spec.?network.?name != oldObject.?spec.?network.?name ||
            object.?spec.?network.?subnets != oldObject.?spec.?network.?subnets ||
            object.?spec.?project != oldObject.?spec.?project
          )
        ) ||
        (
          request.kind.kind == 'GCPManagedControlPlane' &&
          !has(object.metadata.deletionTimestamp) &&
          object.?spec.?clusterName != oldObject.?spec.?clusterName
        ) ||
        (
          request.kind.kind == 'GCPManagedMachinePool' &&
          !has(object.metadata.deletionTimestamp) &&
          (
            object.?spec.?nodeNetwork.?createPodRange != oldObject.?spec.?nodeNetwork.?createPodRange ||
            object.?spec.?nodeNetwork.?podRangeCidrBlock != oldObject.?spec.?nodeNetwork.?podRangeCidrBlock ||
            object.?spec.?nodeNetwork.?podRangeName != oldObject.?spec.?nodeNetwork.?podRangeName ||
            object.?spec.?nodeNetwork.?tags != oldObject.?spec.?nodeNetwork.?tags ||
            object.?spec.?nodePoolName != oldObject.?spec.?nodePoolName
          )
        ) ||
        (
          request.kind.kind == 'HetznerCluster' &&
          !has(object.metadata.deletionTimestamp) &&
          (
            object.?metadata.?annotations[?'cluster.x-k8s.io/managed-by'] != oldObject.?metadata.?annotations[?'cluster.x-k8s.io/managed-by'] ||
            object.?spec.?controlPlaneLoadBalancer.?enabled != oldObject.?spec.?controlPlaneLoadBalancer.?enabled
          )
        ) ||
        (
          request.kind.kind == 'IBMPowerVSCluster' &&
          !has(object.metadata.deletionTimestamp) &&
          (
            object.?metadata.?annotations[?'cluster.x-k8s.io/managed-by'] != oldObject.?metadata.?annotations[?'cluster.x-k8s.io/managed-by'] ||
            object.?spec.?loadBalancers != oldObject.?spec.?loadBalancers ||
            object.?spec.?topology != oldObject.?spec.?topology
          )
        ) ||
        (
          request.kind.kind == 'IBMVPCCluster' &&
          !has(object.metadata.deletionTimestamp) &&
          (
            object.?metadata.?annotations[?'cluster.x-k8s.io/managed-by'] != oldObject.?metadata.?annotations[?'cluster.x-k8s.io/managed-by'] ||
            object.?metadata.?labels[?'cluster.x-k8s.io/cluster-name'] != oldObject.?metadata.?labels[?'cluster.x-k8s.io/cluster-name'] ||
            object.?metadata.?ownerReferences != oldObject.?metadata.?ownerReferences ||
            object.?spec.?clusterName != oldObject.?spec.?clusterName ||
            object.?spec.?controlPlaneLoadBalancer.?name != oldObject.?spec.?controlPlaneLoadBalancer.?name ||
            object.?spec.?network != oldObject.?spec.?network ||
            object.?spec.?region != oldObject.?spec.?region ||
            object.?spec.?vpc != oldObject.?spec.?vpc
          )
        ) ||
        (
          request.kind.kind == 'KubevirtCluster' &&
          !has(object.metadata.deletionTimestamp) &&
          (
            object.?metadata.?annotations[?'cluster.x-k8s.io/managed-by'] != oldObject.?metadata.?annotations[?'cluster.x-k8s.io/managed-by'] ||
            object.?metadata.?labels[?'cluster.x-k8s.io/cluster-name'] != oldObject.?metadata.?labels[?'cluster.x-k8s.io/cluster-name'] ||
            object.?metadata.?ownerReferences != oldObject.?metadata.?ownerReferences ||
            object.?spec.?clusterName != oldObject.?spec.?clusterName
          )
        ) ||
        (
          request.kind.kind == 'LinodeVPC' &&
          !has(object.metadata.deletionTimestamp) &&
          object.?spec.?vpcID != oldObject.?spec.?vpcID
        ) ||
        (
          request.kind.kind == 'ROSAMachinePool' &&
          !has(object.metadata.deletionTimestamp) &&
          object.?spec.?nodePoolName != oldObject.?spec.?nodePoolName
        ) ||
        (
          request.kind.kind == 'ROSANetwork' &&
          !has(object.metadata.deletionTimestamp) &&
          object.?spec.?stackName != oldObject.?spec.?stackName
        ) ||
        (
          request.kind.kind == 'HostedCluster' &&
          !has(object.metadata.deletionTimestamp) &&
          (
            object.?spec.?infraID != oldObject.?spec.?infraID ||
            object.?spec.?platform.?type != oldObject.?spec.?platform.?type
          )
        ) ||
        (
          request.kind.kind == 'NodePool' &&
          !has(object.metadata.deletionTimestamp) &&
          (
            object.?spec.?platform.?kubevirt.?additionalNetworks != oldObject.?spec.?platform.?kubevirt.?additionalNetworks ||
            object.?spec.?platform.?type != oldObject.?spec.?platform.?type
          )
        ) ||
        (
          request.kind.kind == 'NodePool' &&
          !has(object.metadata.deletionTimestamp) &&
          object.?spec.?template.?spec.?nodeClassRef.?name != oldObject.?spec.?template.?spec.?nodeClassRef.?name
        ) ||
        (
          request.kind.kind == 'Cluster' &&
          !has(object.metadata.deletionTimestamp) &&
          (
            object.?spec.?aksConfig.?clusterName != oldObject.?spec.?aksConfig.?clusterName ||
            object.?spec.?aksConfig.?imported != oldObject.?spec.?aksConfig.?imported ||
            object.?spec.?aksConfig.?nodePools != oldObject.?spec.?aksConfig.?nodePools ||
            object.?spec.?eksConfig.?displayName != oldObject.?spec.?eksConfig.?displayName ||
            object.?spec.?eksConfig.?imported != oldObject.?spec.?eksConfig.?imported ||
            object.?spec.?eksConfig.?nodeGroups != oldObject.?spec.?eksConfig.?nodeGroups ||
            object.?spec.?gkeConfig.?clusterName != oldObject.?spec.?gkeConfig.?clusterName ||
            object.?spec.?gkeConfig.?imported != oldObject.?spec.?gkeConfig.?imported ||
            object.?spec.?gkeConfig.?nodePools != oldObject.?spec.?gkeConfig.?nodePools
          )
        ) ||
        (
          request.kind.kind == 'Cluster' &&
          !has(object.metadata.deletionTimestamp) &&
          object.?spec.?rkeConfig.?machinePools != oldObject.?spec.?rkeConfig.?machinePools
        ) ||
        (
          request.kind.kind in ['Cluster', 'NodeGroup', 'NodePool'] &&
          !has(object.metadata.deletionTimestamp) &&
          object.?metadata.?annotations[?'crossplane.io/external-name'].orValue(object.metadata.name) != oldObject.?metadata.?annotations[?'crossplane.io/external-name'].orValue(object.metadata.name)
        ) ||
        (
          request.kind.kind == 'KubernetesCluster' &&
          !has(object.metadata.deletionTimestamp) &&
          (
            object.?metadata.?annotations[?'crossplane.io/external-name'].orValue(object.metadata.name) != oldObject.?metadata.?annotations[?'crossplane.io/external-name'].orValue(object.metadata.name) ||
            object.?apiVersion != oldObject.?apiVersion ||
            object.?spec.?forProvider.?defaultNodePool != oldObject.?spec.?forProvider.?defaultNodePool
          )
        ) ||
        (
          request.kind.kind == 'KubernetesClusterNodePool' &&
          !has(object.metadata.deletionTimestamp) &&
          (
            object.?metadata.?annotations[?'crossplane.io/external-name'].orValue(object.metadata.name) != oldObject.?metadata.?annotations[?'crossplane.io/external-name'].orValue(object.metadata.name) ||
            object.?spec.?forProvider.?osType != oldObject.?spec.?forProvider.?osType ||
            object.?spec.?initProvider.?osType != oldObject.?spec.?initProvider.?osType
          )
        )
      )
    )
  widenings:
    - expression: |
        request.operation == 'UPDATE' &&
        object.?metadata.?labels != oldObject.?metadata.?labels
      paths:
        - exempt.labels
