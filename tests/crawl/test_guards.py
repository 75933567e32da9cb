import gzip
import socketserver
import ssl
import threading
from base64 import b64encode

import pytest
import trustme

from sourcebook.crawl.credentials import connections
from sourcebook.crawl.sources import add_source
from sourcebook.crawl.web import guard
from sourcebook.records.sources import Source


@pytest.mark.parametrize(
    "address",
    ["127.0.0.2", "10.1.2.3", "192.168.0.1", "169.254.1.1", "100.64.0.1", "0.0.0.0", "224.0.0.1", "::1", "fd00::1",
     "fe80::1", "::ffff:10.0.0.1", "64:ff9b::a00:1", "2002:a00:1::", "::10.0.0.1"],
)  # fmt: skip
def test_private_addresses_are_known_in_each_disguise(address):
    assert not guard.is_public(address)


def test_public_addresses_are_public():
    assert all(map(guard.is_public, ["93.184.216.34", "2606:2800:220:1::1", "64:ff9b::5db8:d822"]))


def test_no_link_or_redirect_leads_to_another_private_site_or_to_a_file(crawl, serve, dns):
    other = serve({"*": "Secret"})
    dns["alias.test"] = ["127.0.0.1"]
    alias = f"http://alias.test:{other.port}"
    redirects = {"/a": other.url, "/b": alias, "/c": "file:///etc/hosts"}
    home = "".join(f'<a href="{to}">x</a>' for to in (*redirects, f"{alias}/named", "file:///etc/hosts"))
    site = serve({"/": home} | {path: (302, {"Location": to}, "") for path, to in redirects.items()})
    found = crawl(site.url, depth=1, include=["*", f"{alias}/*"])
    assert (set(found.fetched), other.requests) == ({"/"}, [])
    assert found.skipped == {"private address": 3, "not an HTTP address": 2}


def test_the_connection_goes_to_the_address_that_was_checked(crawl, serve, dns):
    site = serve({"/": "Text"})
    dns["wiki.test"] = ["127.0.0.1"]  # The system's resolver has never heard of it.
    assert crawl(f"http://wiki.test:{site.port}/").fetched
    assert site.requests[-1].headers["Host"] == f"wiki.test:{site.port}"


def test_a_name_with_one_private_address_among_public_ones_is_refused(dns, monkeypatch):
    monkeypatch.setattr(guard, "is_public", lambda address: address == "127.0.0.2")
    dns["mixed.test"] = ["127.0.0.2", "127.0.0.1"]
    with pytest.raises(guard.PolicyError, match="private address"):
        guard.Guard([]).addresses(("http", "mixed.test", 80), trusted=True)


def test_naming_a_site_does_not_open_a_link_local_address(dns):
    dns["named.test"] = ["fe80::1"]  # Only checked; nothing connects.
    with pytest.raises(guard.PolicyError, match="private address"):
        guard.Guard(["http://named.test/"]).addresses(("http", "named.test", 80), trusted=True)


def test_size_is_limited_after_decompression_too(crawl, configure, serve):
    configure(max_megabytes=0.1)
    packed = {"Content-Encoding": "gzip"}
    site = serve(
        {
            "/": (200, packed, gzip.compress(b'<a href="big">x</a><a href="bomb">x</a>')),
            "/big": "x" * 200_000,
            "/bomb": (200, packed, gzip.compress(bytes(5_000_000))),
        }
    )
    found = crawl(site.url, depth=1)
    assert set(found.refused) == {"/big", "/bomb"} and "crawl.max_megabytes" in found.refused["/bomb"]


@pytest.mark.parametrize("opening", [b"HTTP/1.1 200 OK\r\nX-Slow: ", b"HTTP/1.1 200 OK\r\n\r\n"])
def test_a_reply_that_drips_for_ever_is_cut(crawl, configure, serve, opening):
    def drip(request):
        request.wfile.write(opening)
        while not threading.Event().wait(0.02):
            request.wfile.write(b"x")

    configure(timeout=1)
    found = crawl(serve({"/": drip}).url)
    assert not found.fetched and "timed out" in found.problems


def test_credentials_go_to_their_site_and_not_where_it_redirects(crawl, configure, serve, monkeypatch):
    monkeypatch.setattr(guard, "is_public", lambda address: True)
    monkeypatch.setenv("WIKI_TOKEN", "s3cret\n")
    other = serve({"*": (200, {"Content-Type": "application/pdf"}, b"%PDF-")})
    site = serve({"/": '<a href="away">x</a>', "/away": (302, {"Location": other.url}, "")})
    configure(credentials=[{"site": url, "env": "WIKI_TOKEN"} for url in (site.url, other.url)])
    assert len(crawl(site.url, depth=1).fetched) == 2
    assert {request.headers["Authorization"] for request in site.requests} == {"Bearer s3cret"}
    assert {request.headers["Authorization"] for request in other.requests} == {None}


def test_a_curator_s_source_is_not_visited_once_its_site_has_a_login(catalog, crawl, configure, serve, monkeypatch):
    monkeypatch.setenv("WIKI_TOKEN", "s3cret")
    site = serve({"/": "Text"})
    source = add_source(catalog, Source(name="wiki", target=site.url, confined=True))
    configure(credentials=[{"site": site.url, "env": "WIKI_TOKEN"}])
    assert "has a login" in crawl(source).problems and not site.requests
    configure(credentials=[{"site": site.url, "env": "WIKI_TOKEN", "curators": True}])
    assert crawl(source).fetched and site.requests[-1].headers["Authorization"] == "Bearer s3cret"


def test_a_connection_gives_the_login_and_its_absence_is_a_problem(crawl, configure, serve):
    site = serve({"/": "Text"})
    configure(credentials=[{"site": site.url, "connection": "wiki"}])
    assert "Connection wiki" in crawl(site.url).problems and not site.requests
    with connections({"wiki": ("me", "pw")}.__getitem__):
        assert crawl(site.url).fetched
    assert site.requests[-1].headers["Authorization"] == f"Basic {b64encode(b'me:pw').decode()}"


def test_a_private_authority_is_trusted_once_it_is_set(crawl, configure, serve, dns, tmp_path):
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("wiki.test").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    dns["wiki.test"] = dns["other.test"] = ["127.0.0.1"]
    port = serve({"/": "Text"}, tls).port
    assert "crawl.ca_bundle" in crawl(f"https://wiki.test:{port}/").problems
    configure(ca_bundle=tmp_path / "ca.pem")
    assert crawl(f"https://wiki.test:{port}/").fetched
    assert "not trusted" in crawl(f"https://other.test:{port}/", name="other").problems


def test_a_proxy_carries_requests_but_not_to_private_names(crawl, serve, dns, monkeypatch):
    dns["inner.test"] = ["127.0.0.1"]
    proxy = serve(
        {
            "http://news.test/": '<a href="a">x</a><a href="b">x</a>',
            "http://news.test/a": (302, {"Location": "http://inner.test/"}, ""),
            "http://news.test/b": (302, {"Location": "http://printer/"}, ""),
        }
    )
    monkeypatch.setenv("HTTP_PROXY", proxy.url)
    found = crawl("http://news.test/", depth=1)
    assert (set(found.fetched), found.skipped) == ({"/"}, {"private address": 2})
    assert all(path.startswith("http://news.test/") for path in proxy.paths)


def test_a_socks_proxy_carries_requests(crawl, configure):
    asked = []

    class Socks(socketserver.BaseRequestHandler):
        def handle(self):
            for reply in (b"\5\0", b"\5\0\0\1" + bytes(6), b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\nText"):
                asked.append(self.request.recv(65536))
                self.request.sendall(reply)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Socks) as proxy:
        threading.Thread(target=proxy.serve_forever, args=[0.01], daemon=True).start()
        configure(proxy=f"socks5://127.0.0.1:{proxy.server_address[1]}")
        found = crawl("http://news.test/")
        proxy.shutdown()
    assert found.fetched["/"].data == b"Text" and b"news.test" in asked[1]


def test_https_is_tunnelled_through_a_proxy_that_wants_a_login(crawl, configure, serve, tmp_path):
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("news.test").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")

    def tunnel(request):
        request.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
        with tls.wrap_socket(request.connection, server_side=True) as inner:
            inner.recv(65536)
            inner.sendall(b"HTTP/1.1 200 OK\r\nContent-Length: 4\r\nConnection: close\r\n\r\nText")

    proxy = serve({"news.test:443": tunnel})
    configure(proxy=f"http://me:pw@127.0.0.1:{proxy.port}", ca_bundle=tmp_path / "ca.pem")
    assert crawl("https://news.test/").fetched["/"].data == b"Text"
    assert proxy.requests[-1].headers["Proxy-Authorization"] == f"Basic {b64encode(b'me:pw').decode()}"
