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
