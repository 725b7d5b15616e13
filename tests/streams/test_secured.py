"""A broker of its own, with a listener for SASL over TLS and one for client certificates."""

import json

import pytest
import trustme
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization

from deploy.kafka.broker import free_port
from tests.api.running import eventually, refusal, snaps_rt
from tests.builders import birth
from tests.streams.kafka import LocalBroker

SETTINGS = """
listeners=PLAINTEXT://127.0.0.1:$port,CONTROLLER://127.0.0.1:$controller_port,{secured}
advertised.listeners=PLAINTEXT://127.0.0.1:$port,CONTROLLER://127.0.0.1:$controller_port,{secured}
listener.security.protocol.map=PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,SASL:SASL_SSL,MUTUAL:SSL
ssl.keystore.type=PEM
ssl.keystore.location={folder}/broker.pem
ssl.truststore.type=PEM
ssl.truststore.location={folder}/ca.pem
listener.name.mutual.ssl.client.auth=required
sasl.enabled.mechanisms=SCRAM-SHA-512
listener.name.sasl.scram-sha-512.sasl.jaas.config=\\
org.apache.kafka.common.security.scram.ScramLoginModule required;
"""
USER = ["--add-scram", "SCRAM-SHA-512=[name=registry,password=right]"]


def homemade_authority():
    """With no key usage, as `openssl req -x509` makes one."""
    proper = trustme.CA()
    key = serialization.load_pem_private_key(proper.private_key_pem.bytes(), None)
    model = x509.load_pem_x509_certificate(proper.cert_pem.bytes())
    kept = [each for each in model.extensions if not isinstance(each.value, x509.KeyUsage)]
    dates = model.not_valid_before_utc, model.not_valid_after_utc
    builder = x509.CertificateBuilder(
        model.issuer, model.subject, key.public_key(), 1, *dates, kept
    )
    pem = builder.sign(key, hashes.SHA256()).public_bytes(serialization.Encoding.PEM)
    return trustme.CA.from_pem(pem, proper.private_key_pem.bytes())


def write_pem(certificate, path):
    """Kafka reads a key only as PKCS #8."""
    key = serialization.load_pem_private_key(certificate.private_key_pem.bytes(), None)
    form = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    pem = key.private_bytes(*form, serialization.NoEncryption())
    path.write_bytes(pem + certificate.cert_chain_pems[0].bytes())


@pytest.mark.usefixtures("broker")  # for its check that Java is there
def test_every_client_gets_in_by_tls_and_sasl_or_says_that_it_cannot(serve, tmp_path):
    authority = homemade_authority()
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    homemade_authority().cert_pem.write_to_path(tmp_path / "stranger.pem")
    for name in ("broker", "client"):
        write_pem(authority.issue_cert("127.0.0.1"), tmp_path / f"{name}.pem")
    sasl, mutual = f"127.0.0.1:{free_port()}", f"127.0.0.1:{free_port()}"
    settings = SETTINGS.format(secured=f"SASL://{sasl},MUTUAL://{mutual}", folder=tmp_path)
    trusting = "--kafka-ca", tmp_path / "ca.pem"
    signing_in = "--kafka", sasl, "--kafka-user", "registry", "--kafka-password"
    with_certificate = "--kafka", mutual, *trusting, "--kafka-cert", tmp_path / "client.pem"
    with LocalBroker(tmp_path / "broker", settings, USER):
        service = serve(*signing_in, "right", *trusting)
        text = json.dumps(birth("b", "1870", "Ann Ross"))
        assert (
            "1 accepted"
            in snaps_rt("send", "-", *with_certificate, "--wait", 90, stdin=text).stderr
        )
        eventually(lambda: service.metric("snaps_feed_lag") == 0, "the change is published")
        for cause, options in {
            "password": (*signing_in, "wrong", *trusting),
            "--kafka-ca": (*signing_in, "right"),
            "vouched": (*signing_in, "right", "--kafka-ca", tmp_path / "stranger.pem"),
            "client's certificate": ("--kafka", mutual, *trusting),
            "needs --kafka-tls": ("--kafka", mutual),
            "with its key": ("--kafka", mutual, "--kafka-cert", tmp_path / "ca.pem"),
        }.items():
            assert cause in refusal("rejected", *options)
        assert (service.stop(), service.log) == (0, "")
