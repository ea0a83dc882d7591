"""The policy that a proxy last served a project with, for commands that are given none."""

from pydantic import ValidationError

from doublure.base.errors import PolicyError
from doublure.policy import Policy
from doublure.store import Store

_PLACE = ("served", "", "policy")


def remember_policy(store: Store, policy: Policy) -> None:
    store.put(*_PLACE, policy.model_dump_json(exclude_unset=True).encode())


def had_a_policy(store: Store) -> bool:
    """One that sets anything."""
    return store.get(*_PLACE) not in (None, b"{}")


def served_policy(store: Store) -> Policy:
    try:
        return Policy.model_validate_json(store.get(*_PLACE) or b"{}")
    except ValidationError:
        raise PolicyError("this Doublure cannot read the policy that the project last had: give --policy") from None
