import pytest
from flask import request

from server.runtime.settings import Settings

FORWARDED = {
    "X-Forwarded-For": "198.51.100.1, 203.0.113.9",
    "X-Forwarded-Proto": "https",
    "X-Forwarded-Host": "elsewhere.example",
    "X-Forwarded-Prefix": "/elsewhere",
}


@pytest.fixture
def configured(start_app, tmp_path):
    def client(**named):
        environment = {f"ODDSMITH_{name.upper()}": value for name, value in named.items()}
        app = start_app(Settings.from_environment(environment | {"ODDSMITH_DATA_DIR": str(tmp_path)}))
        app.add_url_rule("/seen", "seen", lambda: f"{request.remote_addr} {request.root_url}")
        return app.test_client()

    return client


@pytest.mark.parametrize(
    ("proxies", "peer", "trusted"),
    [
        ("", "127.0.0.1", False),
        ("127.0.0.1", "127.0.0.1", True),
        ("127.0.0.1", "::ffff:127.0.0.1", True),
        ("127.0.0.1", "10.0.0.7", False),
        ("::1, 10.0.0.0/24", "10.0.0.7", True),
        ("127.0.0.1", "", False),
    ],
)
def test_forwarded_headers_count_only_from_a_named_proxy(configured, proxies, peer, trusted):
    client, sent = configured(trusted_proxies=proxies), {"headers": FORWARDED, "environ_base": {"REMOTE_ADDR": peer}}
    seen = client.get("/seen", **sent).text
    assert seen == ("203.0.113.9 https://localhost/" if trusted else f"{peer} http://localhost/")
    assert ("Secure" in client.get("/play/dice", **sent).headers["Set-Cookie"]) == trusted


@pytest.mark.parametrize(("scheme", "secure"), [("http", False), ("https", True), ("HTTPS", True)])
def test_an_https_public_url_makes_the_cookie_secure(configured, scheme, secure):
    reply = configured(public_url=f"{scheme}://school.example").get("/play/dice")
    assert ("Secure" in reply.headers["Set-Cookie"]) == secure


def test_a_sub_path_is_whole_segments_and_the_root_still_answers(configured):
    client = configured(public_url="http://school.example/maths/odds/")
    assert client.get("/maths/odds/seen").text.endswith("http://localhost/maths/odds/")
    assert 'href="/maths/odds/play/dice"' in client.get("/maths/odds").text
    assert 'href="/play/dice"' in client.get("/").text
    assert client.get("/maths/oddsseen").status_code == 404
