import json
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

import numpy as np
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from safetensors.numpy import save_file

from doublure_detector.embedded import load


@pytest.fixture(scope="session")
def detector():
    names = load()
    names.warm()
    return names


@pytest.fixture
def tiny_bert(tmp_path):
    """A one-layer BERT with random weights, laid out as the hub has them."""
    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", *"abcdefgh"]
    layer = "bert.encoder.layer.0"
    shapes = {f"{layer}.attention.{name}": (8, 8) for name in ("self.query", "self.key", "self.value", "output.dense")}
    shapes |= {f"{layer}.intermediate.dense": (16, 8), f"{layer}.output.dense": (8, 16), "classifier": (3, 8)}
    shapes |= {
        f"{name}.LayerNorm": (8,) for name in ("bert.embeddings", f"{layer}.attention.output", f"{layer}.output")
    }
    tensors = {f"{name}.bias": shape[:1] for name, shape in shapes.items()}
    tensors |= {f"{name}.weight": shape for name, shape in shapes.items()}
    for name, rows in (("word", len(vocabulary)), ("position", 512), ("token_type", 2)):
        tensors[f"bert.embeddings.{name}_embeddings.weight"] = rows, 8
    draw = np.random.default_rng(1)
    folder = tmp_path / "tiny"
    folder.mkdir()
    weights = {name: draw.normal(0, 0.5, shape).astype(np.float32) for name, shape in tensors.items()}
    save_file(weights, folder / "model.safetensors")
    (folder / "vocab.txt").write_text("\n".join(vocabulary) + "\n")
    config = {"model_type": "bert", "hidden_act": "gelu", "num_hidden_layers": 1, "num_attention_heads": 2}
    config |= {"type_vocab_size": 2, "id2label": {"0": "O", "1": "B-PER", "2": "I-PER"}}
    (folder / "config.json").write_text(json.dumps(config))
    return folder


@pytest.fixture
def write_certificate():
    def write(certificate_file, key_file):
        key = ec.generate_private_key(ec.SECP256R1())
        name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "detector")])
        now = datetime.now(UTC)
        certificate = (
            x509.CertificateBuilder(
                name, name, key.public_key(), x509.random_serial_number(), now - timedelta(1), now + timedelta(1)
            )
            .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), critical=False)
            .sign(key, hashes.SHA256())
        )
        pem = serialization.Encoding.PEM
        key_file.write_bytes(key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()))
        certificate_file.write_bytes(certificate.public_bytes(pem))
        return certificate_file.read_text()

    return write
