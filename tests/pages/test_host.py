"""The settings that a host forces, and links that only the server's own computer can open."""

import pytest
import streamlit as st
from streamlit.testing.v1 import AppTest

from pages.shell import server, share


def faulty_page():
    from pages.shell import page

    page.show("Data", lambda: 1 / 0)


@pytest.mark.parametrize(("forced", "traceback"), [(False, False), ("false", False), ("full", True)])
def test_a_traceback_shows_only_if_it_is_asked_for_by_name(forced, traceback, monkeypatch):
    monkeypatch.setattr("pages.shell.menu.show", lambda *arguments: None)
    before = st.get_option("client.showErrorDetails")
    st.set_option("client.showErrorDetails", forced)
    try:
        server.hide_tracebacks()
        (shown,) = AppTest.from_function(faulty_page, default_timeout=60).run().exception
    finally:
        st.set_option("client.showErrorDetails", before)
    assert bool(shown.stack_trace) == traceback


@pytest.mark.parametrize(
    ("link", "listens_on", "network", "for_phones", "advice"),
    [
        ("https://class.example/trees?scene=a", None, "10.0.0.7", None, None),
        ("https://localhost.example/?scene=a", None, "10.0.0.7", None, None),
        (
            "http://localhost:8501/trees?scene=a",
            None,
            "10.0.0.7",
            "http://10.0.0.7:8501/trees?scene=a",
            "10.0.0.7:8501`",
        ),
        ("http://[::1]/iaa/?scene=a", "0.0.0.0", "10.0.0.7", "http://10.0.0.7/iaa/?scene=a", "`http://10.0.0.7`"),
        ("http://127.0.0.1:8501/", "127.0.0.1", "10.0.0.7", None, "without the option `server.address`"),
        ("http://localhost:8501/", None, "127.0.0.1", None, "Join a network"),
    ],
)
def test_share_says_which_address_a_phone_needs(link, listens_on, network, for_phones, advice, monkeypatch):
    warnings = []
    monkeypatch.setattr(st, "warning", warnings.append)
    monkeypatch.setattr(st, "get_option", {"server.address": listens_on}.get)
    monkeypatch.setattr(share, "network_address", lambda: network)
    assert share._for_phones(link) == (for_phones or link)
    assert [advice in warning and "Phones cannot" in warning for warning in warnings] == [True] * bool(advice)


def test_share_promises_no_qr_code_for_a_link_that_is_too_long(monkeypatch):
    warnings = []
    monkeypatch.setattr(st, "warning", warnings.append)
    monkeypatch.setattr(share, "network_address", lambda: "10.0.0.7")
    for length in (10, share.LONGEST_QR):
        share._for_phones(f"http://localhost:8501/?scene={'a' * length}")
    assert ["QR code" in warning for warning in warnings] == [True, False]
