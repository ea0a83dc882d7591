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
