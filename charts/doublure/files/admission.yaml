# RBAC grants `exec` on a whole pod, and the proxy's container holds the keys and the store. This policy narrows
# it to a container, and asks RBAC again, about subresources of the session that exist only for that purpose:
#
#   doubluresessions/agent      exec and attach in the agent's container
#   doubluresessions/VERB       `doublure control --caller USER VERB ...` in the proxy's container
#   doubluresessions/sidecars   anything, debug containers included, also in Doublure's own pods
#
# The control command logs USER as its caller, and it runs only if USER is who the API server authenticated.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: doublure-sidecars
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], operations: [CONNECT], resources: [pods/exec, pods/attach]}
      - {apiGroups: [""], apiVersions: [v1], operations: [UPDATE], resources: [pods/ephemeralcontainers]}
  matchConditions:
    # A request to connect carries the pod's name, and not its labels.
    - name: doublure-pods
      expression: request.name.startsWith('doublure-')
  variables:
    - name: session
      expression: >-
        authorizer.group('doublure.dev').resource('doubluresessions')
        .namespace(request.namespace).name(request.name.substring(9))
    - name: container
      expression: "request.operation == 'CONNECT' && has(object.container) ? object.container : ''"
    - name: argv
      expression: "request.subResource == 'exec' && has(object.command) ? object.command : []"
    - name: isControl
      expression: >-
        variables.container == 'proxy' && size(variables.argv) >= 5 && variables.argv[0] == 'doublure'
        && variables.argv[1] == 'control' && variables.argv[2] == '--caller'
        && variables.argv[4].matches('^[a-z][a-z-]*$')
    - name: right
      expression: "variables.isControl ? variables.argv[4] : variables.container == 'agent' ? 'agent' : 'sidecars'"
  validations:
    - expression: "!variables.isControl || variables.argv[3] == request.userInfo.username"
      reason: Forbidden
      message: --caller must be your own name, as `kubectl auth whoami` shows it
    - expression: >-
        variables.session.subresource(variables.right).check('create').allowed()
        || variables.session.subresource('sidecars').check('create').allowed()
      reason: Forbidden
      message: this needs a Doublure role that you do not have
      messageExpression: >-
        'this needs the right to create doubluresessions/' + variables.right + ', which comes with the role '
        + (variables.right in ['agent', 'answer', 'audit', 'egress', 'explain', 'learn', 'overrule', 'questions', 'show']
        ? 'doublure-user'
        : variables.right in ['log', 'report'] ? 'doublure-privacy-officer' : 'doublure-installer')
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: doublure-sidecars
spec:
  policyName: doublure-sidecars
  validationActions: [Deny]
---
# NetworkPolicies only add, so one that selects a session's pod and allows anything is a second way out. This policy
# is asked once for each session of the namespace, and so not at all where there is none.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: doublure-routes
spec:
  # After a first install, the API server takes up to 30 s to find the sessions' kind. `Fail` would meanwhile refuse
  # every NetworkPolicy of the cluster.
  failurePolicy: Ignore
  paramKind: {apiVersion: doublure.dev/v1alpha1, kind: DoublureSession}
  matchConstraints:
    resourceRules:
      - {apiGroups: [networking.k8s.io], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [networkpolicies]}
  matchConditions:
    - name: not-the-operator
      expression: request.userInfo.username != 'system:serviceaccount:doublure-system:doublure-operator'
    # A session's own policy has the next rule, and better advice there.
    - name: new-rules
      expression: >-
        oldObject == null || (object.spec != oldObject.spec && !(oldObject.metadata.name.startsWith('doublure-')
        && 'doublure.dev/session' in oldObject.metadata.?labels.orValue({})))
  variables:
    - name: labels
      expression: >-
        {'app.kubernetes.io/name': 'doublure', 'app.kubernetes.io/component': 'session',
        'doublure.dev/session': string(params.metadata.name)}
    - name: wanted
      expression: object.spec.?podSelector.?matchLabels.orValue({})
    - name: selects
      expression: >-
        variables.wanted.all(key, key in variables.labels && variables.labels[key] == variables.wanted[key])
        && object.spec.?podSelector.?matchExpressions.orValue([]).all(term,
        (term.operator in ['In', 'Exists'])
        == (term.key in variables.labels && (!has(term.values) || variables.labels[term.key] in term.values)))
    - name: allows
      expression: >-
        ('Egress' in object.spec.policyTypes && size(object.spec.?egress.orValue([])) > 0)
        || ('Ingress' in object.spec.policyTypes && size(object.spec.?ingress.orValue([])) > 0)
  validations:
    - expression: "!(variables.selects && variables.allows)"
      reason: Forbidden
      message: this policy would give a Doublure session's pod another route
      messageExpression: >-
        'this policy would give the pod of the Doublure session ' + string(params.metadata.name) + ' another route. '
        + 'To leave sessions out, add {key: doublure.dev/session, operator: DoesNotExist} to '
        + 'spec.podSelector.matchExpressions'
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: doublure-routes
spec:
  policyName: doublure-routes
  paramRef: {selector: {}, parameterNotFoundAction: Allow}
  validationActions: [Deny]
---
# A session's own NetworkPolicy, the labels that it selects, and the files that the proxy reads are the operator's.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: doublure-own-fence
spec:
  failurePolicy: Fail
  matchConstraints:
    objectSelector:
      matchExpressions: [{key: doublure.dev/session, operator: Exists}]
    resourceRules:
      - {apiGroups: [networking.k8s.io], apiVersions: [v1], operations: [UPDATE, DELETE], resources: [networkpolicies]}
      - {apiGroups: [""], apiVersions: [v1], operations: [UPDATE], resources: [pods, configmaps]}
  matchConditions:
    - name: not-the-operator
      expression: request.userInfo.username != 'system:serviceaccount:doublure-system:doublure-operator'
    - name: a-sessions-own
      expression: oldObject.metadata.name.startsWith('doublure-')
  validations:
    - expression: request.operation != 'DELETE' || has(namespaceObject.metadata.deletionTimestamp)
      reason: Forbidden
      message: this NetworkPolicy is a Doublure session's fence. Delete the session, and the operator removes it
    - expression: object == null || object.metadata.?labels.orValue({}) == oldObject.metadata.?labels.orValue({})
      reason: Forbidden
      message: these labels decide which NetworkPolicies hold a Doublure session, so they cannot be changed
    - expression: >-
        object == null || request.resource.resource == 'pods' || (request.resource.resource == 'configmaps'
        ? dyn(object).?data.orValue({}) == dyn(oldObject).?data.orValue({}) : dyn(object).spec == dyn(oldObject).spec)
      reason: Forbidden
      message: >-
        only the operator changes this part of a Doublure session. To let the session reach something, declare it
        under egress in its DoublurePolicy
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: doublure-own-fence
spec:
  policyName: doublure-own-fence
  validationActions: [Deny]
---
# RBAC grants a whole session, but some of its fields are the installer's or the privacy officer's to decide.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: doublure-decisions
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - apiGroups: [doublure.dev]
        apiVersions: ["*"]
        operations: [CREATE, UPDATE, DELETE]
        resources: [doubluresessions]
  variables:
    - name: session
      expression: >-
        authorizer.group('doublure.dev').resource('doubluresessions')
        .namespace(request.namespace).name((object == null ? oldObject : object).metadata.name)
    - name: before
      expression: "oldObject == null ? {} : oldObject.?spec.orValue({})"
    - name: after
      expression: "object == null ? {} : object.?spec.orValue({})"
    - name: wasErasable
      expression: variables.before.?deletionPolicy.orValue('') == 'Delete'
    - name: erases
      expression: >-
        request.operation == 'DELETE' ? variables.wasErasable && !has(namespaceObject.metadata.deletionTimestamp)
        : !variables.wasErasable && variables.after.?deletionPolicy.orValue('') == 'Delete'
    - name: isOfficer
      expression: >-
        authorizer.group('doublure.dev').resource('doublurepolicies').namespace(request.namespace)
        .check('update').allowed()
    - name: changesTheWork
      expression: >-
        variables.before.exists(key, !(key in ['policy', 'suspend']) && !(key in variables.after))
        || variables.after.exists(key, !(key in ['policy', 'suspend'])
        && (!(key in variables.before) || variables.before[key] != variables.after[key]))
        || object.metadata.?ownerReferences.orValue([]) != oldObject.metadata.?ownerReferences.orValue([])
  validations:
    - expression: >-
        !variables.erases || variables.session.subresource('destroy').check('create').allowed()
        || variables.session.subresource('sidecars').check('create').allowed()
      reason: Forbidden
      message: >-
        with deletionPolicy Delete, deleting a session erases its key, its access log and every backup. That needs the
        right to create doubluresessions/destroy, which comes with the role doublure-installer. Use Retain
    - expression: >-
        request.operation != 'UPDATE' || !('policy' in variables.before) || 'policy' in variables.after
        || variables.isOfficer
      reason: Forbidden
      message: only a privacy officer can take a session's policy away
    # The officer may `patch`, to wake a session whose log is wanted. That must not let her run code in it.
    - expression: >-
        request.operation != 'UPDATE' || !variables.changesTheWork || variables.session.check('update').allowed()
        || variables.session.subresource('agent').check('create').allowed() || !variables.isOfficer
      reason: Forbidden
      message: a privacy officer can wake, suspend or resume a session and set its policy, and change nothing else
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: doublure-decisions
spec:
  policyName: doublure-decisions
  validationActions: [Deny]
---
# The access log says who changed the policy in force, and who made a task. The operator's webhook writes that name in
# an annotation, and this keeps it true while the operator is down.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: doublure-authors
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - apiGroups: [doublure.dev]
        apiVersions: ["*"]
        operations: [CREATE, UPDATE]
        resources: [doubluresessions, doublurepolicies, doubluretasks]
  variables:
    - name: author
      expression: object.metadata.?annotations[?'doublure.dev/changed-by'].orValue('')
    - name: decides
      expression: >-
        oldObject != null && (request.resource.resource == 'doubluresessions'
        ? object.?spec.?policy.orValue('') != oldObject.?spec.?policy.orValue('')
        : object.?spec.orValue({}) != oldObject.?spec.orValue({})
        || object.metadata.?annotations[?'doublure.dev/sessions']
        != oldObject.metadata.?annotations[?'doublure.dev/sessions'])
  validations:
    - expression: >-
        variables.decides ? variables.author == request.userInfo.username
        : oldObject == null ? variables.author in ['', request.userInfo.username]
        : variables.author == oldObject.metadata.?annotations[?'doublure.dev/changed-by'].orValue('')
      reason: Forbidden
      message: the annotation doublure.dev/changed-by must name whoever last changed the policy
      messageExpression: >-
        'the operator did not answer, so nothing records who makes this change. Try again, or '
        + (variables.decides || oldObject == null
        ? 'set the annotation doublure.dev/changed-by to ' + request.userInfo.username + ' in the same change'
        : 'leave the annotation doublure.dev/changed-by as it was')
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: doublure-authors
spec:
  policyName: doublure-authors
  validationActions: [Deny]
---
# A task runs in a session's agent container, with a prompt that the operator fetches. So its author needs the right to
# use that container, and to read that prompt.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: doublure-tasks
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - {apiGroups: [doublure.dev], apiVersions: ["*"], operations: [CREATE], resources: [doubluretasks]}
  variables:
    - name: session
      expression: >-
        authorizer.group('doublure.dev').resource('doubluresessions')
        .namespace(request.namespace).name(string(object.spec.session))
    - name: secret
      expression: string(object.spec.?promptFrom.?secretKeyRef.?name.orValue(''))
    - name: configMap
      expression: string(object.spec.?promptFrom.?configMapKeyRef.?name.orValue(''))
  validations:
    - expression: >-
        variables.session.subresource('agent').check('create').allowed()
        || variables.session.subresource('sidecars').check('create').allowed()
      reason: Forbidden
      message: a task needs the right to create doubluresessions/agent, which comes with the role doublure-user
    - expression: >-
        variables.secret == '' || authorizer.group('').resource('secrets')
        .namespace(request.namespace).name(variables.secret).check('get').allowed()
      reason: Forbidden
      message: a task's prompt can come only from a Secret that you may read
    - expression: >-
        variables.configMap == '' || authorizer.group('').resource('configmaps')
        .namespace(request.namespace).name(variables.configMap).check('get').allowed()
      reason: Forbidden
      message: a task's prompt can come only from a ConfigMap that you may read
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: doublure-tasks
spec:
  policyName: doublure-tasks
  validationActions: [Deny]
---
# The operator hands tasks to a session's pod in a Secret. RBAC cannot match a pattern of names, so this keeps the
# operator from writing any other Secret outside its own namespace, and everyone else from writing that one.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: doublure-orders
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [secrets]}
  variables:
    - name: isOperator
      expression: request.userInfo.username == 'system:serviceaccount:doublure-system:doublure-operator'
    - name: isAtHome
      expression: request.userInfo.username == 'system:serviceaccount:' + request.namespace + ':doublure-operator'
    - name: isOrders
      expression: object.metadata.?name.orValue('').matches('^doublure-[a-z0-9-]+[.]orders$')
  validations:
    - expression: >-
        !variables.isOperator || variables.isAtHome
        || (variables.isOrders && object.?type.orValue('') == 'doublure.dev/orders')
      reason: Forbidden
      message: the operator writes only a session's orders in a team's namespace
    - expression: >-
        !variables.isOrders || variables.isOperator
        || (oldObject != null && object.?data.orValue({}) == oldObject.?data.orValue({}))
      reason: Forbidden
      message: only the operator writes a Doublure session's orders. Create a DoublureTask
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: doublure-orders
spec:
  policyName: doublure-orders
  validationActions: [Deny]
