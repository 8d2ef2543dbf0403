# Written by `make generate`. Do not edit.
deletion-protection:
  validations:
    - expression: |
        !(
          !has(oldObject.metadata.deletionTimestamp) &&
          !oldObject.?metadata.?annotations[?'clusterctl.cluster.x-k8s.io/delete-for-move'].hasValue() &&
          !request.userInfo.username.matches('^(system:kube-controller-manager|system:serviceaccount:.*:azureserviceoperator-default|system:serviceaccount:.*:cap.-controller-manager|system:serviceaccount:.*:cap.-manager|system:serviceaccount:.*:capi-controllers|system:serviceaccount:.*:capi-kubeadm-control-plane-manager|system:serviceaccount:cattle-system:rancher|system:serviceaccount:hive:hive-controllers|system:serviceaccount:hypershift:operator|system:serviceaccount:kube-system:generic-garbage-collector|system:serviceaccount:kube-system:namespace-controller)$') &&
          !request.userInfo.username.matches('^system:serviceaccount:' + request.?namespace.orValue('') + ':(capi-provider|cluster-api|control-plane-operator|etcd-recovery-sa)$') &&
          (
            variables.groupKind in ['cluster.x-k8s.io/Cluster', 'hypershift.openshift.io/HostedCluster', 'hive.openshift.io/ClusterDeployment'] ||
            variables.groupKind in ['provisioning.cattle.io/Cluster', 'management.cattle.io/Cluster', 'hive.openshift.io/ClusterClaim', 'hive.openshift.io/ClusterPool'] ||
            (
              variables.isProviders &&
              request.kind.kind.endsWith('Cluster')
            ) ||
            (
              variables.isProviders &&
              request.kind.kind.endsWith('ControlPlane')
            ) ||
            variables.groupKind == 'hypershift.openshift.io/HostedControlPlane' ||
            variables.groupKind in ['cluster.x-k8s.io/MachineDeployment', 'cluster.x-k8s.io/MachinePool', 'hypershift.openshift.io/NodePool', 'hive.openshift.io/MachinePool'] ||
            (
              variables.isProviders &&
              request.kind.kind.endsWith('MachinePool')
            ) ||
            variables.groupKind == 'Namespace' ||
            variables.groupKind == 'apiextensions.k8s.io/CustomResourceDefinition' ||
            (
              !(
                (
                  variables.isProviders &&
                  request.kind.kind.endsWith('Machine')
                ) ||
                variables.groupKind == 'cluster.x-k8s.io/Machine') &&
              (
                variables.settings.?watch.orValue([]).exists(named,
                  named == variables.groupKind ||
                  (
                    named.startsWith((request.kind.group == '' ? 'v1' : request.kind.group) + '/') &&
                    named.endsWith('/' + request.kind.kind)
                  )) ||
                variables.settings.?protect.orValue([]).exists(entry,
                  entry.?kinds.orValue([]).exists(named,
                    named == variables.groupKind ||
                    (
                      named.startsWith((request.kind.group == '' ? 'v1' : request.kind.group) + '/') &&
                      named.endsWith('/' + request.kind.kind)
                    )))
              )
            )
          ) &&
          variables.mark != '' &&
          !(
            variables.settings.?level.orValue('deny') != 'deny' ||
            variables.settings.?levels[?'protected'].orValue('deny') != 'deny' ||
            (
              variables.settings.?allowWaivers.orValue(false) &&
              variables.annotations[?'fleetwarden/waive'].orValue('').split(',').exists(id,
                id.trim() in ['protected', 'deletion-protection'])
            ) ||
            variables.settings.?exempt.orValue([]).exists(entry,
              (
                !has(entry.rules) ||
                entry.rules.exists(glob,
                  'protected'.matches('^\\Q' + glob.replace('\\', '\\E\\\\\\Q').replace('?', '\\E.\\Q').replace('*', '\\E.*\\Q') + '\\E$'))
              ) &&
              (
                !has(entry.namespaces) ||
                entry.namespaces.exists(glob,
                  request.?namespace.orValue('').matches('^\\Q' + glob.replace('\\', '\\E\\\\\\Q').replace('?', '\\E.\\Q').replace('*', '\\E.*\\Q') + '\\E$'))
              ) &&
              (
                !has(entry.names) ||
                entry.names.exists(glob,
                  oldObject.metadata.name.matches('^\\Q' + glob.replace('\\', '\\E\\\\\\Q').replace('?', '\\E.\\Q').replace('*', '\\E.*\\Q') + '\\E$'))
              ) &&
              entry.?labels.orValue({}).all(key,
                key in variables.labels &&
                variables.labels[key].matches('^\\Q' + entry.labels[key].replace('\\', '\\E\\\\\\Q').replace('?', '\\E.\\Q').replace('*', '\\E.*\\Q') + '\\E$')) &&
              (
                !has(entry.users) ||
                entry.users.exists(glob,
                  request.userInfo.username.matches('^\\Q' + glob.replace('\\', '\\E\\\\\\Q').replace('?', '\\E.\\Q').replace('*', '\\E.*\\Q') + '\\E$'))
              ) &&
              (
                !has(entry.groups) ||
                request.userInfo.?groups.orValue([]).exists(group,
                  !has(entry.groups) ||
                  entry.groups.exists(glob,
                    group.matches('^\\Q' + glob.replace('\\', '\\E\\\\\\Q').replace('?', '\\E.\\Q').replace('*', '\\E.*\\Q') + '\\E$')))
              ))))
      messageExpression: "'[protected] ' + variables.target + ' is protected by ' + variables.mark + '. Deleting it would destroy ' + variables.lost + '. To do this on purpose, first run: ' + variables.lift"
      reason: Forbidden
  variables:
    - expression: |
        oldObject.metadata.?labels.orValue({})
      name: labels
    - expression: |
        oldObject.metadata.?annotations.orValue({})
      name: annotations
    - expression: |
        (request.kind.group == '' ? '' : request.kind.group + '/') + request.kind.kind
      name: groupKind
    - expression: |
        ('.' + request.kind.group).endsWith('.controlplane.cluster.x-k8s.io') ||
        ('.' + request.kind.group).endsWith('.infrastructure.cluster.x-k8s.io') ||
        ('.' + request.kind.group).endsWith('.vmware.infrastructure.cluster.x-k8s.io') ||
        ('.' + request.kind.group).endsWith('.rke.cattle.io') ||
        ('.' + request.kind.group).endsWith('.rke-machine.cattle.io')
      name: isProviders
    - expression: |
        variables.labels[?'fleetwarden/protect'].orValue('') == 'false' ? -1 :
        variables.settings.?protect.orValue([]).map(entry,
        (
          entry.?kinds.orValue([]).exists(named,
            named == variables.groupKind ||
            (
              named.startsWith((request.kind.group == '' ? 'v1' : request.kind.group) + '/') &&
              named.endsWith('/' + request.kind.kind)
            )) ||
          (
            !has(entry.kinds) &&
            variables.groupKind in ['cluster.x-k8s.io/Cluster', 'hypershift.openshift.io/HostedCluster', 'hive.openshift.io/ClusterDeployment']
          )
        ) &&
        (
          !has(entry.namespaces) ||
          entry.namespaces.exists(glob,
            (variables.groupKind == 'Namespace' ? oldObject.metadata.name : oldObject.metadata.?namespace.orValue('')).matches('^\\Q' + glob.replace('\\', '\\E\\\\\\Q').replace('?', '\\E.\\Q').replace('*', '\\E.*\\Q') + '\\E$'))
        ) &&
        (
          !has(entry.names) ||
          entry.names.exists(glob,
            oldObject.metadata.name.matches('^\\Q' + glob.replace('\\', '\\E\\\\\\Q').replace('?', '\\E.\\Q').replace('*', '\\E.*\\Q') + '\\E$'))
        ) &&
        entry.?selector.?matchLabels.orValue({}).all(key,
          key in variables.labels &&
          variables.labels[key] == entry.selector.matchLabels[key]) &&
        entry.?selector.?matchExpressions.orValue([]).all(requirement,
          (requirement.operator.endsWith('In') ? ((requirement.key in variables.labels) && variables.labels[requirement.key] in requirement.values) : (requirement.key in variables.labels)) == (requirement.operator in ['In', 'Exists']))
        ).indexOf(true)
      name: entry
    - expression: |
        (oldObject.?metadata.?labels[?'fleetwarden/protect'].orValue('false') != 'false') ? 'the label fleetwarden/protect' :
        (oldObject.?metadata.?annotations[?'hive.openshift.io/protected-delete'].orValue('') in ['true', 'True', 'TRUE', 't', 'T', '1']) ? 'the annotation hive.openshift.io/protected-delete' :
        (oldObject.?metadata.?labels[?'resourcetemplate.karmada.io/deletion-protected'].orValue('') == 'Always') ? 'the label resourcetemplate.karmada.io/deletion-protected' :
        (oldObject.?metadata.?labels[?'policy.kruise.io/delete-protection'].orValue('') == 'Always') ? 'the label policy.kruise.io/delete-protection' :
        (variables.entry >= 0) ? 'the setting protect[' + string(variables.entry) + ']' :
        ''
      name: mark
    - expression: |
        request.kind.kind + ' ' +
        (has(oldObject.metadata.namespace) ? oldObject.metadata.namespace + '/' : '') + oldObject.metadata.name
      name: target
    - expression: |
        (variables.groupKind in ['cluster.x-k8s.io/Cluster', 'hypershift.openshift.io/HostedCluster', 'hive.openshift.io/ClusterDeployment']) ? 'its control plane, machines and cloud resources' :
        (variables.groupKind in ['provisioning.cattle.io/Cluster', 'management.cattle.io/Cluster', 'hive.openshift.io/ClusterClaim', 'hive.openshift.io/ClusterPool']) ? 'every cluster that it stands for' :
        (variables.isProviders &&
        request.kind.kind.endsWith('Cluster')) ? 'its network and load balancers' :
        ((
          variables.isProviders &&
          request.kind.kind.endsWith('ControlPlane')
        ) ||
        variables.groupKind == 'hypershift.openshift.io/HostedControlPlane') ? 'its API server and etcd' :
        (variables.groupKind in ['cluster.x-k8s.io/MachineDeployment', 'cluster.x-k8s.io/MachinePool', 'hypershift.openshift.io/NodePool', 'hive.openshift.io/MachinePool']) ? 'its machines' :
        (variables.isProviders &&
        request.kind.kind.endsWith('MachinePool')) ? 'its machines' :
        (variables.groupKind == 'Namespace') ? 'every object in it' :
        (variables.groupKind == 'apiextensions.k8s.io/CustomResourceDefinition') ? 'every object of its kind' :
        'it and what it owns'
      name: lost
    - expression: |
        request.kind.kind.lowerAscii() + (request.kind.group == '' ? '' : '.' + request.kind.group) + ' ' +
        (oldObject.metadata.name.matches('^[-._:@/A-Za-z0-9]*$') ? oldObject.metadata.name :
          "'" + oldObject.metadata.name.replace("'", "'\\''") + "'") +
        (has(oldObject.metadata.namespace) ? ' -n ' + oldObject.metadata.namespace : '')
      name: arguments
    - expression: |
        variables.entry >= 0 ||
        variables.groupKind in ['cluster.x-k8s.io/MachineDeployment', 'cluster.x-k8s.io/MachinePool', 'hypershift.openshift.io/NodePool', 'hive.openshift.io/MachinePool']
      name: turnsOff
    - expression: |
        [
        (!variables.turnsOff &&
        oldObject.?metadata.?labels[?'fleetwarden/protect'].orValue('false') != 'false') ? 'kubectl label ' + variables.arguments + ' fleetwarden/protect-' : '',
        (oldObject.?metadata.?annotations[?'hive.openshift.io/protected-delete'].orValue('') in ['true', 'True', 'TRUE', 't', 'T', '1']) ? 'kubectl annotate ' + variables.arguments + ' hive.openshift.io/protected-delete-' : '',
        (oldObject.?metadata.?labels[?'resourcetemplate.karmada.io/deletion-protected'].orValue('') == 'Always') ? 'kubectl label ' + variables.arguments + ' resourcetemplate.karmada.io/deletion-protected-' : '',
        (oldObject.?metadata.?labels[?'policy.kruise.io/delete-protection'].orValue('') == 'Always') ? 'kubectl label ' + variables.arguments + ' policy.kruise.io/delete-protection-' : '',
        (variables.turnsOff) ? 'kubectl label ' + variables.arguments + ' fleetwarden/protect=false --overwrite' : ''
        ].filter(command, command != '').join(' && ')
      name: lift
