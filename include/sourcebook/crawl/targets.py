"""What a source's target names, and whether a confined source may read it."""

import os
import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

from sourcebook.crawl.git.address import is_git, read_address
from sourcebook.crawl.services.targets import normal_service_target, service_of
from sourcebook.records.errors import UsageError
from sourcebook.records.sources import Source
from sourcebook.settings import Settings


def is_web(target: str) -> bool:
    return target.lower().startswith(("http://", "https://"))


def is_local(target: str) -> bool:
    return not (re.match(r"[\w+.:-]{2,}://", target) or is_git(target) or service_of(target))


def is_list(target: str) -> bool:
    """Of references."""
    return is_local(target) and target.lower().endswith((".ris", ".bib", ".rdf")) and not Path(target).is_dir()


def normal_target(target: str, base: Path) -> str:
    """One spelling for each target. A relative path starts from `base`."""
    if is_git(target) and is_text(target):
        return str(read_address(target, base))
    if service_of(target):
        return normal_service_target(target)
    if is_web(target.strip()):
        from sourcebook.crawl.urls import canonical

        if re.match(r"[^/]*//[^/?#]*@", target):
            raise UsageError("A login does not belong in a target; set it under `crawl.credentials`.")
        if url := canonical(target):
            return url
        raise UsageError(f"{target!r} is no valid URL.")
    if target.lower().startswith("file://"):
        target = unquote(urlsplit(target).path)
    if not is_local(target) and is_text(target):
        return target.rstrip("/")
    if not target.strip() or not is_text(target):
        raise UsageError(f"{target!r} is no usable path: it must be text in UTF-8.")
    # Links are kept as named: one called `current` should follow wherever it is pointed next.
    return os.path.normpath(base / os.path.expanduser(target))  # noqa: PTH111 (Path's raises on `~$draft.docx`)


def is_text(path: str) -> bool:
    """False for a name whose bytes are not UTF-8, which no catalog could store."""
    return not re.search("[\0\ud800-\udfff]", path)


def is_allowed(settings: Settings, target: str) -> bool:
    """Whether a path lies, with all links resolved, in a folder that the operator opened to the web."""
    folders = [normal_target(folder, settings.home) for folder in settings.crawl.allowed_folders]
    if not is_local(target):
        plain = "::" not in target and ".." not in unquote(target).split("/")
        return plain and any(f"{target}/".startswith(f"{folder}/") for folder in folders if not is_local(folder))
    real = Path(os.path.realpath(target))
    opened = [Path(os.path.realpath(folder)) for folder in folders if is_local(folder)]
    if real.is_relative_to(settings.home):  # It holds secrets, so opening a folder above it does not open it.
        opened = [folder for folder in opened if settings.home in folder.parents]
    return any(real.is_relative_to(folder) for folder in opened)


def place_of(target: str) -> str:
    """The target itself, or where its repository lies."""
    return str((address := read_address(target)).folder or address.url) if is_git(target) else target


def check_confinement(settings: Settings, source: Source) -> None:
    place = place_of(source.target)
    if source.confined and not (is_web(place) or service_of(place) or is_allowed(settings, place)):
        raise UsageError(
            f"{source.target} is outside the folders that may be added from here. "
            "An operator can list it under `crawl.allowed_folders` in sourcebook.yaml."
        )
    if source.confined:
        check_login_is_lent(settings, source)


def check_login_is_lent(settings: Settings, source: Source) -> None:
    """A login opens a whole site, so whoever chooses what is fetched with it can read all of that."""
    if not (is_web(place := place_of(source.target)) and settings.crawl.credentials):
        return
    from sourcebook.crawl.urls import site_of
    from sourcebook.crawl.web.guard import Guard

    is_named = Guard([place]).is_named
    if any(is_named(site_of(str(login.site))) and not login.curators for login in settings.crawl.credentials):
        raise UsageError(
            "That site has a login under `crawl.credentials`. An operator can add or deepen this source on the "
            "command line, or set `curators: true` on the login."
        )
