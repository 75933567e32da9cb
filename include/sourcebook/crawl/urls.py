"""One spelling for each address, so that a page is one document however it is linked."""

import re
import string
from urllib.parse import quote, urljoin

import httpx

_TRACKING = re.compile(
    r"utm_\w+|pk_(campaign|kwd|source|medium)|mtm_\w+|(g|d|fb|ms|y|tw|tt)clid|msclkid|[gw]braid|gad_source|igshid"
    r"|mc_[ce]id|_ga|_gl|_hsenc|_hsmi|mkt_tok|spm|jsessionid|phpsessid",
    re.IGNORECASE,
)
_UNRESERVED = frozenset(string.ascii_letters + string.digits + "-._~")

Site = tuple[str, str, int]
"""Scheme, host and port."""


def canonical(address: str, base: str = "", *, keep_tracking: bool = False) -> str | None:
    """The absolute URL without fragment, login, default port and tracking parameters. None if it is not HTTP."""
    try:
        url = httpx.URL(urljoin(base, re.sub(r"[\t\r\n]", "", address.strip())))
        if url.scheme not in ("http", "https") or not url.host or not 0 < (url.port or 1) < 65536:
            return None
        path, _, query = _tidy_escapes(url.raw_path.decode()).partition("?")
        if not keep_tracking:  # A server that redirects to add a session id would else do so for ever.
            path = re.sub(r";jsessionid=[^/]*", "", path, flags=re.IGNORECASE)
            # The order of parameters stays: some servers and all signed links depend on it.
            query = "&".join(pair for pair in query.split("&") if pair and not _TRACKING.fullmatch(pair.split("=")[0]))
        whole = f"{url.scheme}://{url.netloc.decode()}{path}{'?' if query else ''}{query}"
        # Routes such as #/docs and #!/docs name pages of their own in a script application.
        route = f"#{quote(url.fragment, safe='/!?=&')}" if re.match(r"(!/?|/)\w", url.fragment) else ""
        return str(httpx.URL(whole)) + route
    except (httpx.InvalidURL, ValueError):
        return None


def with_query_in(encoding: str, address: str) -> str:
    """Browsers send a link's path in UTF-8, but its query in the encoding of the page that it stands on."""
    path, mark, rest = address.partition("?")
    if rest.isascii() or "#" in path or encoding.lower().startswith("utf"):
        return address
    query, hash_mark, fragment = rest.partition("#")

    def escaped(found: re.Match[str]) -> str:
        return quote(found[0].encode(encoding, "xmlcharrefreplace"), safe="")

    return path + mark + re.sub(r"[^\x00-\x7f]+", escaped, query) + hash_mark + fragment


def site_of(url: str) -> Site:
    parsed = httpx.URL(url)
    return parsed.scheme, parsed.raw_host.decode(), parsed.port or (443 if parsed.scheme == "https" else 80)


def _tidy_escapes(text: str) -> str:
    def tidy(escape: re.Match[str]) -> str:
        character = chr(int(escape[1], 16))
        return character if character in _UNRESERVED else escape[0].upper()

    return re.sub(r"%([0-9a-fA-F]{2})", tidy, text)


def is_loopback(host: str) -> bool:
    return host in ("localhost", "::1") or (host.startswith("127.") and host.replace(".", "").isdecimal())
