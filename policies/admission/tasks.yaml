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
