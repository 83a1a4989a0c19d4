"""TLS, proxies, and replies that do not say where they end."""

import socket
import ssl
import threading

import pytest

from aoc.basics.errors import NotSentError
from aoc.site.exchange import Exchange
from support.proxy import Proxy
from support.standin import TOKEN, Puzzle, Site, without_length
from support.user import posix_only

pytestmark = pytest.mark.quick


@pytest.fixture
def secure_site(user, tmp_path):
    trustme = pytest.importorskip("trustme", reason="needs trustme, which Wine 8 cannot load")
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "trusted.pem")
    site = Site(context)
    user.env |= {"AOC_BASE_URL": site.url, "AOC_STANDIN_INTERVAL": "0"}
    user.env["SSL_CERT_FILE"] = str(tmp_path / "trusted.pem")
    user.log_in()
    yield site
    site.close()


@pytest.fixture
def proxy(user, secure_site):
    proxy = Proxy(secure_site)
    user.env["https_proxy"] = f"http://{proxy.address}"
    yield proxy
    proxy.close()


@pytest.fixture
def post(user, monkeypatch):
    """One exchange in this process, under the user's environment as it then is."""

    def post():
        for name, value in user.env.items():
            monkeypatch.setenv(name, value)
        url = user.env["AOC_BASE_URL"] + "/2023/day/1/answer"
        return Exchange(url).make("POST", {}, "level=1&answer=60")

    return post


def submit(user, answer, expect, **variables):
    arguments = ("submit", 1, answer, "--part", 1, "--json")
    return user.call(*arguments, expect=expect, **variables).json


def test_a_proxy_gets_its_own_password_decoded_and_never_the_token(user, secure_site, proxy):
    proxy.login = "m@il:p@ss:w\u00f6rd%"
    address = f"http://m%40il:p%40ss:w%C3%B6rd%25@{proxy.address}"
    assert submit(user, 60, 0, https_proxy=address)["verdict"] == "right"
    assert len(proxy.requests) == len(secure_site.requests)
    assert TOKEN not in str(proxy.requests)
    assert not any("Proxy-Authorization" in request.headers for request in secure_site.requests)


def test_a_reply_lost_behind_a_proxy_is_not_taken_for_unsent(user, secure_site, proxy):
    secure_site.faults["answer"] = "drop_after_grading"
    document = submit(user, 99, 3)
    assert (document["verdict"], document["sent"]) == ("unknown", True)
    secure_site.faults.clear()
    assert "reply was lost" in submit(user, 99, 1)["message"]
    assert secure_site.posts == [(1, "99")]


def test_an_answer_that_the_proxy_turned_away_may_be_repeated(user, secure_site, proxy):
    def refuse_what_follows(handler, normal):
        proxy.refusal = 502
        handler.send(*normal())

    secure_site.faults["page"] = refuse_what_follows
    document = submit(user, 60, 3)
    assert (document["verdict"], document["sent"], secure_site.posts) == ("wait", False, [])
    proxy.refusal, secure_site.faults = None, {}
    assert submit(user, 60, 0)["verdict"] == "right"


@pytest.mark.parametrize("no_proxy", ["", "127.0.0.1"])
def test_an_untrusted_certificate_is_sent_nothing(user, secure_site, proxy, post, no_proxy):
    trustme = pytest.importorskip("trustme", reason="needs trustme, which Wine 8 cannot load")
    trustme.CA().cert_pem.write_to_path(user.env["SSL_CERT_FILE"])
    user.env["no_proxy"] = no_proxy
    with pytest.raises(NotSentError, match="SSL_CERT_FILE"):
        post()
    assert (secure_site.requests, len(proxy.requests)) == ([], 0 if no_proxy else 1)


@pytest.mark.parametrize(
    ("login", "refusal", "words"),
    [("me:right", None, "did not accept"), ("me:wrong", "hang", "through the proxy")],
)
def test_a_proxy_that_opens_no_tunnel_is_named(user, proxy, post, login, refusal, words):
    proxy.login, proxy.refusal = login, refusal
    user.env["https_proxy"] = f"me:wrong@{proxy.address}"
    user.env["AOC_STANDIN_DEADLINE"] = "0.4" if refusal else "20"
    with pytest.raises(NotSentError, match=words) as raised:
        post()
    assert "wrong" not in str(raised.value)


def test_a_connection_made_after_the_deadline_carries_nothing(user, site, post, monkeypatch):
    given_up, look_up, lookers = threading.Event(), socket.getaddrinfo, []

    def slow_look_up(*arguments):
        lookers.append(threading.current_thread())
        given_up.wait()
        return look_up(*arguments)

    monkeypatch.setattr(socket, "getaddrinfo", slow_look_up)
    user.env["AOC_STANDIN_DEADLINE"] = "0.2"
    with pytest.raises(NotSentError):
        post()
    given_up.set()
    for thread in lookers:
        thread.join()
    assert site.requests == []


@pytest.mark.parametrize(
    "fault",
    [
        without_length(until="right answer"),
        without_length(until="; your answer is too"),
        (200, "upstream request timeout"),
    ],
    ids=["cut in the verdict", "cut before the bound", "a gateway's words"],
)
def test_half_a_verdict_is_a_lost_reply(user, site, fault):
    site.faults["answer"] = fault
    assert submit(user, 99, 3)["verdict"] == "unknown"
    site.faults.clear()
    assert "reply was lost" in submit(user, 99, 1)["message"]
    assert site.posts == [(1, "99")]


@pytest.mark.parametrize(
    ("route", "fault"),
    [
        ("input", without_length(until="0\n30")),
        ("input", (200, "no route\n", {"Retry-After": "5"})),
        ("input", (200, '{"message": "no route"}\n', {"Content-Type": "application/json"})),
        ("page", without_length(until="These jars")),
        ("settings", without_length(until="<span>")),
    ],
    ids=["cut input", "retry-after", "json", "cut page", "cut settings"],
)
def test_what_is_cut_off_or_is_a_gateways_is_never_stored(user, site, route, fault):
    site.faults[route] = fault
    user.call("fetch", 1, expect=3)
    pattern = {"input": "*.txt", "page": "*.html", "settings": "token2id.json"}[route]
    assert [*user.aocd.rglob(pattern), *user.root.rglob(pattern)] == []


def test_whole_replies_need_no_length(user, site):
    site.faults = dict.fromkeys(("settings", "page", "input", "answer"), without_length())
    user.call("fetch", 1)
    assert user.read("inputs/2023/01.txt") == "10\n20\n30\n"
    assert submit(user, 60, 0)["verdict"] == "right"


def test_chunks_say_where_an_input_ends(user, site):
    def in_chunks(handler, normal):
        framing = {"Content-Length": None, "Transfer-Encoding": "chunked"}
        handler.send(200, f"3\r\n{normal()[1]}\r\n0\r\n\r\n", framing)

    site.puzzles[2023, 1], site.faults["input"] = Puzzle("abc"), in_chunks
    user.call("fetch", 1)
    assert user.read("inputs/2023/01.txt") == "abc\n"


def test_with_no_file_of_certificates_the_system_is_asked(user, secure_site):
    system_store = f"""
        import truststore
        class WithOurAuthority(truststore.SSLContext):
            def __init__(self, protocol):
                super().__init__(protocol)
                self.load_verify_locations({user.env.pop("SSL_CERT_FILE")!r})
        truststore.SSLContext = WithOurAuthority
    """
    user.env.pop("SSL_CERT_DIR", None)
    assert "secure connection" in user.finish(user.start("login"), TOKEN).err
    user.inject(system_store)
    assert "Logged in" in user.aoc("login", stdin=TOKEN).out


@posix_only
def test_a_ctrl_v_that_pastes_nothing_is_explained_and_asked_again(user, site):
    terminal = user.terminal("login")
    terminal.expect_exact("hidden")
    terminal.sendline("\x16\x16")  # To this terminal, the first means "take the next as it is".
    terminal.expect("(?s)Right-click.*hidden")
    terminal.sendline(TOKEN)
    terminal.expect_exact("Logged in")


def test_http_proxy_is_used_if_https_proxy_is_not_set(user, secure_site, proxy):
    user.env["http_proxy"] = user.env.pop("https_proxy")
    assert submit(user, 60, 0)["verdict"] == "right"
    assert len(proxy.requests) == len(secure_site.requests) > 0
