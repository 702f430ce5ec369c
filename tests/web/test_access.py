import logging
from urllib.parse import urlsplit

import pytest

from guard.web.app import ROUTES
from tests.calls import bash


def test_it_listens_on_loopback_only(server):
    assert server.address[0] == "127.0.0.1"


def test_the_token_is_swapped_for_a_cookie_and_leaves_the_address(visitor, server):
    cookie, *attributes = visitor.entry.headers["Set-Cookie"].split("; ")
    assert visitor.entry.status == 303
    assert server.keys.token not in visitor.entry.headers["Location"] + cookie + visitor.get().html
    assert set(attributes) == {"HttpOnly", "SameSite=strict", f"Path={visitor.base}"}


@pytest.mark.parametrize("cookie", ["", "guard_ui=", "guard_ui=guess", "guard_ui=é"])
def test_no_page_reads_or_acts_without_the_cookie(visitor, guard, cookie):
    number = guard.check(*bash("make release")).id
    for method, path, _ in ROUTES:
        address = visitor.base + path.format(id=number)
        page = visitor.send(method, address, {"Cookie": cookie, "Origin": visitor.origin})
        assert page.status == 401
        assert "release" not in page.html
    assert len(guard.approvals()) == 1


@pytest.mark.parametrize("address", ["/", "/?token=", "/?token=guess", "/?token=%C3%A9", "/static/../access.py"])
def test_a_stranger_gets_no_cookie_and_does_not_learn_its_path(visitor, address):
    page = visitor.send("GET", address)
    assert page.status in (401, 404)
    assert "Set-Cookie" not in page.headers
    assert visitor.base not in page.html + str(page.headers)


@pytest.mark.parametrize("host", ["example.org", "127.0.0.1.example.org", "localhost.example.org:80", ""])
def test_a_foreign_host_is_refused_even_with_the_token(visitor, server, host):
    headers = {"Host": host, "Cookie": visitor.headers["Cookie"]}
    assert visitor.send("GET", f"{visitor.base}/", headers).status == 403
    assert visitor.send("GET", f"/?token={server.keys.token}", headers).status == 403


def test_a_tunnel_may_change_the_port(visitor):
    headers = {**visitor.headers, "Host": "localhost:9000", "Origin": "http://localhost:9000"}
    assert visitor.send("GET", f"{visitor.base}/", headers).status == 200


@pytest.mark.parametrize("origin", ["https://example.org", "http://127.0.0.1:1", "null", None])
def test_only_the_page_itself_may_act(visitor, guard, origin):
    address = f"{visitor.base}/records/{guard.check(*bash('make release')).id}/approve"
    headers = {"Cookie": visitor.headers["Cookie"], **({"Origin": origin} if origin else {})}
    assert visitor.send("POST", address, headers).status == 403
    assert visitor.send("GET", f"{visitor.base}/", headers).status == (403 if origin else 200)
    assert visitor.send("GET", address, visitor.headers).status == 405
    assert len(guard.approvals()) == 1
    assert visitor.send("POST", address, visitor.headers).status == 303
    assert not guard.approvals()


def test_the_link_for_a_command_line_works_once(visitor, server):
    address = f"/?{urlsplit(server.link(once=True)).query}"
    assert server.keys.token not in address
    assert [visitor.send("GET", address).status for _ in range(2)] == [303, 401]


def test_every_answer_forbids_foreign_content_framing_and_caching(visitor):
    for page in (visitor.entry, visitor.get(), visitor.get("/nowhere"), visitor.send("GET", "/")):
        policy = page.headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy
        assert "frame-ancestors 'none'" in policy
        assert "unsafe" not in policy
        assert page.headers["Cache-Control"] == "no-store"


def test_the_token_is_in_no_file_and_no_log(request, project, guard, caplog, capfd):
    caplog.set_level(logging.DEBUG)
    visitor = request.getfixturevalue("visitor")
    guard.check(*bash("make release"))
    assert "Approved" in visitor.press(visitor.get(), "Approve").text
    files = b"".join(path.read_bytes() for path in project.root.rglob("*") if path.is_file())
    assert b"make release" in files
    for secret in (visitor.server.keys.token, visitor.server.keys.cookie):
        assert secret.encode() not in files
        assert secret not in caplog.text + "".join(capfd.readouterr())


def test_an_oversized_form_is_refused(visitor):
    assert visitor.send("POST", f"{visitor.base}/try", visitor.headers, "x" * (4 * 2**20 + 1)).status == 413
