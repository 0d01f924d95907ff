"""A private CA as a short recipe makes one: with no key usage."""

import subprocess
from typing import NamedTuple

from tests.support.tools import tool

NAME = "race.test"
"""No name server knows it, so only a test's own proxy can be asked for it."""
_CONFIG = f"""
[req]
distinguished_name = nobody
[nobody]
[ca]
subjectKeyIdentifier = hash
basicConstraints = critical, CA:true
[proper_ca]
basicConstraints = critical, CA:true
keyUsage = critical, keyCertSign
subjectKeyIdentifier = hash
[server]
authorityKeyIdentifier = keyid
subjectAltName = DNS:{NAME}, IP:127.0.0.1
"""


class Certificates(NamedTuple):
    ca: str
    server: str
    key: str


def make_certificates(folder, kind="ca"):
    """The kind `proper_ca` stands in for a public one."""
    folder.mkdir()
    (folder / "config").write_text(_CONFIG)
    new_key = "-config config -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes"
    for step in (
        f"req -x509 {new_key} -extensions {kind} -subj /CN={folder.name} -keyout ca.key -out ca.pem",
        f"req {new_key} -subj /CN={NAME} -keyout key.pem -out request",
        "x509 -req -in request -CA ca.pem -CAkey ca.key -set_serial 2 -extfile config -extensions server -out cert.pem",
    ):
        subprocess.run([tool("openssl"), *step.split()], cwd=folder, check=True, capture_output=True)
    return Certificates(*(str(folder / name) for name in ("ca.pem", "cert.pem", "key.pem")))
