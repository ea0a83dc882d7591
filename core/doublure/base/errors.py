"""The errors that a user can see. No message may hold a real value: they reach logs and statuses."""


class DoublureError(Exception):
    """A fault with a message meant for a person."""

    status = 500
    exit_code = 1


class InputError(DoublureError):
    """What was given cannot be read. Trying again will not help."""

    status = 400
    exit_code = 2


class PolicyError(InputError):
    """The policy is malformed, or cannot be applied to this project."""


class RefusedError(DoublureError):
    """The input is well formed, and the policy does not let it leave."""

    # Claude Code shows a 451 once, whereas it retries a 403 on older models.
    status = 451


class UnavailableError(DoublureError):
    """A part that masking needs has failed. Nothing was sent, and a later try may work."""

    status = 503
    exit_code = 3


class DetectorError(UnavailableError):
    """The detector is down, slow, or answered nonsense."""


class StoreError(UnavailableError):
    """The store cannot be opened, read or written."""


class KeyAccessError(UnavailableError):
    """The data key cannot be had: Vault is sealed or unreachable, or the key is missing or wrong."""
