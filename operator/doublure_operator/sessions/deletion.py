"""What is left to do once a session is gone. Its grant is the to-do list, and is deleted last."""

from doublure.policy.destinations import GRANT_LABEL
from doublure_operator import names
from doublure_operator.keys.vault import ProjectKeys
from doublure_operator.kube.cluster import Cluster, annotation, is_terminating
from doublure_operator.kube.objects import is_ours
from doublure_operator.manifests.supporting import DELETION_POLICY, VOLUMES
from doublure_operator.names import Manifest


def clean_up(cluster: Cluster, keys: ProjectKeys, grant: Manifest) -> bool:
    """Returns whether it is done. The NetworkPolicy stays for as long as the pod does."""
    labels = grant["metadata"]["labels"]
    namespace, session = labels[GRANT_LABEL], labels[names.SESSION_LABEL]
    pod = cluster.get("Pod", namespace, names.object_name(session))
    if pod and is_ours(pod):
        if not is_terminating(pod):
            cluster.delete(pod)
        return False
    policy = cluster.get("NetworkPolicy", namespace, names.object_name(session))
    if policy and is_ours(policy):
        cluster.delete(policy)
    if annotation(grant, DELETION_POLICY) == "Delete":
        for volume in VOLUMES:
            if claim := cluster.get("PersistentVolumeClaim", namespace, names.claim_name(session, volume)):
                cluster.delete(claim)
        keys.destroy(names.key_name(namespace, session))
    cluster.delete(grant)
    return True
