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
