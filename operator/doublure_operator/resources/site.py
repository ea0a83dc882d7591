"""One installation of Doublure: its settings, and what the operator has found out about the cluster."""

from dataclasses import dataclass

from doublure_operator import names
from doublure_operator.resources.values import Values


def service_host(service: str, namespace: str) -> str:
    return f"{service}.{namespace}.svc"


def with_port(address: str, port: int | str) -> str:
    return f"[{address}]:{port}" if ":" in address else f"{address}:{port}"


@dataclass(frozen=True)
class Site:
    namespace: str
    values: Values
    ca_cert: str
    gateway_ips: tuple[str, ...]
    detector_ip: str
    dns_servers: tuple[str, ...]
    api_server: str

    def url(self, service: str, port: int = names.TLS_PORT) -> str:
        return f"https://{service_host(service, self.namespace)}:{port}"

    @property
    def vault_address(self) -> str:
        return self.values.vault.address or self.url(names.VAULT, names.VAULT_PORT)

    @property
    def vault_ca_cert(self) -> str:
        """Empty when a public CA signs Vault's certificate."""
        return self.values.vault.ca_cert if self.values.vault.address else self.ca_cert

    @property
    def host_aliases(self) -> list[dict[str, object]]:
        """A session has no DNS, so these are the only names that it can resolve."""
        addresses = {names.GATEWAY: self.gateway_ips[0], names.DETECTOR: self.detector_ip}
        return [{"ip": ip, "hostnames": [service_host(name, self.namespace)]} for name, ip in addresses.items()]
