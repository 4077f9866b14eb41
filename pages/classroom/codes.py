"""A class's code follows from its lecturer's secret. So nobody else can take the code after a restart."""

from __future__ import annotations

import hashlib
import re

from pages.shell.routes import Refusal

LETTERS, LENGTH = "BCDFGHJKLMNPQRSTVWXZ", 6
"""Without vowels, a code spells no word, and no letter looks like a digit."""


def code_of(secret: str) -> str:
    """The hash is a slow one, so that a search for another secret with this code would take days."""
    digest = hashlib.scrypt(secret.encode(), salt=b"iaa-class", n=2**11, r=8, p=1, dklen=16)
    number = int.from_bytes(digest)
    return "".join(LETTERS[number // len(LETTERS) ** place % len(LETTERS)] for place in range(LENGTH))


def checked_code(typed: str) -> str:
    if not re.fullmatch(f"[{LETTERS}]{{{LENGTH}}}", code := typed.upper()):
        raise Refusal(400, f"That is not a class's code. A code has {LENGTH} letters. It has no vowels and no digits.")
    return code


def phone_name(code: str, secret: str) -> str:
    """How a lecturer knows a phone. It cannot be used to answer for that phone, and it differs in every class."""
    return hashlib.blake2b(f"{code} {secret}".encode(), digest_size=6).hexdigest()
