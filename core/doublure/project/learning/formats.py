"""Which reader a file gets: by its name in a folder, and by its content too when a person names it."""

import re
from collections.abc import Callable, Iterator
from pathlib import PurePath

from doublure.project.learning import documents, lines, tables
from doublure.project.learning.sifting import Found

Reader = Callable[[str], Iterator[Found]]

_BY_NAME: tuple[tuple[str, Reader], ...] = (
    (r"\.gitmodules|\.gitconfig|\.git/config", lines.git_config),
    (r"\.ssh/config(?:\.d/[^/]+)?|ssh[_.-]?(?:config|cfg)", lines.ssh_config),
    (r"(?:ssh_)?known_hosts", lines.known_hosts),
    (r"\.kube/config|kubeconfig[^/]*|[^/]*\.kubeconfig|[^/]*\.tfstate(?:\.backup|\.json)?", documents.document),
    (r"(?:inventory|hosts)[^/]*\.(?:ya?ml|json)|inventor(?:y|ies)/(?:[^/]+/)?[^/]+\.ya?ml", documents.document),
    (r"(?:inventory|hosts)(?:\.(?:cfg|txt)|(?:[_-]\w+)?(?:\.ini)?)|inventor(?:y|ies)/[\w-]+(?:\.ini)?", lines.hosts),
    (r"inventor(?:y|ies)/(?:[\w-]+/){1,2}(?-i:[a-z])[\w-]*(?:\.ini)?", lines.groups_of_hosts),
    # Ansible's manual names an inventory after its environment.
    (r"(?:prod(?:uction)?|stag(?:e|ing)|dev(?:elopment)?|testing|qa|uat)", lines.groups_of_hosts),
    (r"CODEOWNERS", lines.code_owners),
    (r"[^/]+\.[ct]sv", tables.table),
)
_BY_CONTENT: tuple[tuple[str, Reader], ...] = (
    (r"\A\s*\{|^(?:apiVersion|clusters|all): *(?:v1)?\s*$|^ +(?:hosts|children): *\s*$", documents.document),
    (r'^\[(?:remote|submodule) "', lines.git_config),
    (r"(?i)^[ \t]*(?:host +\S.*\n[ \t]+\w+[ =]|hostname +\S+\s*$)", lines.ssh_config),
    (r"^\S+ (?:ssh-(?:rsa|ed25519)|ecdsa-sha2-\w+) AAAA", lines.known_hosts),
    (r"^\[[\w:-]+\]\s*$| ansible_\w+=|^(?:[0-9]{1,3}(?:\.[0-9]{1,3}){3}|::1)[ \t]+[a-zA-Z]", lines.hosts),
)
_AN_ARRAY_OF_STRINGS = re.compile(r'\s*+\[(?:\s*+"(?:[^"\\]|\\.)*+"\s*+,?)++\s*+\]\s*+')
_HEAD = 8192


def reader_in_folder(path: PurePath) -> Reader | None:
    tail = "/".join(path.parts[-4:])
    return next((reader for name, reader in _BY_NAME if re.search(rf"(?:^|/)(?:{name})$", tail, re.I)), None)


def reader_of_named(path: PurePath, text: str) -> Reader:
    by_name = reader_in_folder(path)
    if by_name is tables.table:
        return tables.named_table
    if not by_name and _AN_ARRAY_OF_STRINGS.fullmatch(text):
        return tables.json_list
    if by_name or path.suffix.lower() in (".json", ".yaml", ".yml"):
        return by_name or documents.document
    head = text[:_HEAD]
    return next((reader for sign, reader in _BY_CONTENT if re.search(sign, head, re.M)), tables.named_table)
