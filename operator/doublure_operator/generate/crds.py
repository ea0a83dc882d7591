"""The CustomResourceDefinitions."""

import yaml

from doublure.policy import Policy
from doublure_operator import names
from doublure_operator.generate.rules import RULES, SESSION_NAME
from doublure_operator.generate.schemas import NOTICE, Schema, tree
from doublure_operator.names import Manifest
from doublure_operator.resources.session import SessionSpec, SessionStatus
from doublure_operator.resources.task import TaskSpec, TaskStatus

# No default goes into a CRD: it would be stored in every resource, and a later one could never apply.
_KEPT = (
    *("description", "type", "enum", "required", "pattern", "minimum", "maximum"),
    *("minLength", "maxLength", "minItems", "maxItems", "maxProperties"),
)
# The API server estimates what a CEL rule may cost, and needs a bound on each list for that.
_LONGEST_LIST = 10_000


def structural(node: Schema) -> Schema:
    """The subset of OpenAPI that Kubernetes accepts."""
    result = {key: node[key] for key in _KEPT if key in node}
    if node["type"] == ["integer", "string"]:
        del result["type"]
        result["x-kubernetes-int-or-string"] = True
    if "const" in node:
        result["enum"] = [node["const"]]
    if "items" in node:
        result |= {"maxItems": node.get("maxItems", _LONGEST_LIST), "items": structural(node["items"])}
    if "properties" in node:
        result["properties"] = {name: structural(child) for name, child in node["properties"].items()}
        result |= _validations(RULES.get(node["title"], {}))
    elif isinstance(node.get("additionalProperties"), dict):
        result["additionalProperties"] = structural(node["additionalProperties"])
    elif node["type"] == "object":
        result["x-kubernetes-preserve-unknown-fields"] = True
    return result


def definitions() -> list[Manifest]:
    status = structural(tree(SessionStatus))
    conditions = {key: value for key, value in status["properties"]["conditions"].items() if key != "description"}
    session_columns = [
        _column("Phase", ".status.phase"),
        _column("Isolated", _condition("Isolated", "status")),
        _column("Reason", _condition("Ready", "reason")),
        _column("Questions", ".status.questions", "integer"),
        _column("Fences", ".status.fences") | {"priority": 1},
        _column("Policy", ".status.policy") | {"priority": 1},
        _column("In force", ".status.policyGeneration", "integer") | {"priority": 1},
        _column("Up to date", _condition("UpToDate", "status")) | {"priority": 1},
    ]
    policy_columns = [
        _column("Valid", _condition("Valid", "status")),
        _column("Generation", ".metadata.generation", "integer"),
    ]
    task_columns = [
        _column("Session", ".spec.session"),
        _column("Phase", ".status.phase"),
        _column("Reason", ".status.reason"),
        _column("Denied", ".status.deniedTools") | {"priority": 1},
        _column("Tokens in", ".status.tokens.input", "integer") | {"priority": 1},
        _column("Tokens out", ".status.tokens.output", "integer") | {"priority": 1},
    ]
    task = _root(tree(TaskSpec), structural(tree(TaskStatus))) | {"required": ["spec"]}
    session = _root(tree(SessionSpec), status) | _validations(SESSION_NAME)
    policy = _root(tree(Policy), {"type": "object", "properties": {"conditions": conditions}})
    return [
        _definition("DoublureSession", "doubluresessions", "dbs", session, session_columns),
        _definition("DoublurePolicy", "doublurepolicies", "dbp", policy, policy_columns),
        _definition("DoublureTask", "doubluretasks", "dbt", task, task_columns),
    ]


def render() -> str:
    return f"# {NOTICE}\n" + yaml.dump_all(definitions(), Dumper=_PlainDumper, sort_keys=False, width=120)


class _PlainDumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True


def _root(spec: Schema, status: Schema) -> Schema:
    properties = {"spec": structural(spec), "status": status}
    return {"type": "object", "description": spec["description"], "properties": properties}


def _definition(kind: str, plural: str, short: str, schema: Schema, columns: list[Manifest]) -> Manifest:
    version = {
        "name": names.VERSION,
        "served": True,
        "storage": True,
        "subresources": {"status": {}},
        "additionalPrinterColumns": [*columns, _column("Age", ".metadata.creationTimestamp", "date")],
        "schema": {"openAPIV3Schema": schema},
    }
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        # Deleting a CRD deletes every resource of its kind, so `helm uninstall` leaves these.
        "metadata": {"name": f"{plural}.{names.GROUP}", "annotations": {"helm.sh/resource-policy": "keep"}},
        "spec": {
            "group": names.GROUP,
            "scope": "Namespaced",
            "names": {"kind": kind, "plural": plural, "shortNames": [short], "categories": ["doublure"]},
            "versions": [version],
        },
    }


def _validations(rules: dict[str, str]) -> Schema:
    listed = [{"rule": rule, "message": message} for rule, message in rules.items()]
    return {"x-kubernetes-validations": listed} if listed else {}


def _column(name: str, path: str, kind: str = "string") -> Manifest:
    return {"name": name, "type": kind, "jsonPath": path}


def _condition(kind: str, field: str) -> str:
    return f'.status.conditions[?(@.type=="{kind}")].{field}'
