"""Has LibreOffice turn a format that no library reads faithfully into one that is read here."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from sourcebook.records.errors import RefusedError
from sourcebook.settings.parsing import MB

LARGEST_MB = 100
_ON_A_MAC = "/Applications/LibreOffice.app/Contents/MacOS/soffice"
_PACKAGES = {"docx": "writer", "pptx": "impress", "xlsx": "calc"}
# A document must run no macro, and must not make this machine read a file or fetch a URL that it links to.
_GUARDS = {
    ("Common/Security/Scripting", "DisableMacrosExecution"): "true",
    ("Common/Security/Scripting", "BlockUntrustedRefererLinks"): "true",
    ("Writer/Content/Update", "Link"): "2",
    ("Calc/Content/Update", "Link"): "1",
}
# Those settings leave the import filters free to fetch a linked picture, so its ways to the network are taken out:
# HTTP, WebDAV, FTP, CMIS, and the desktop's own.
_PROVIDERS = "/org.openoffice.ucb.Configuration/ContentProviders/Local/SecondaryKeys/Office/ProviderData"
_NETWORKED = ("3", "4", "4a", "12", "12a", "12b", "6", "43", "999")


def converted(data: bytes, extension: str, target: str) -> bytes:
    """`target` is docx, pptx or xlsx."""
    install = f"install LibreOffice (on Debian, `apt install libreoffice-{_PACKAGES[target]}`), or save it as .{target}"
    if len(data) > LARGEST_MB * MB:
        raise RefusedError(f"it is larger than {LARGEST_MB} MB, the limit for this format; save it as .{target}")
    if not (program := next(filter(None, map(shutil.which, ("soffice", "libreoffice", _ON_A_MAC))), None)):
        raise RefusedError(f"this format needs a program that is missing: {install}")
    with tempfile.TemporaryDirectory(prefix="sourcebook-") as name:
        folder = Path(name)
        (given := folder / f"file.{extension}").write_bytes(data)
        # A profile of its own, since two runs cannot share one, nor a run and the LibreOffice that a person has open.
        (folder / "user").mkdir()
        (folder / "user/registrymodifications.xcu").write_text(_settings())
        command = [program, f"-env:UserInstallation={folder.as_uri()}", "--headless", "--norestore", "--convert-to"]
        secretless = {"PATH": os.environ.get("PATH", ""), "HOME": name, "TMPDIR": name, "LANG": "C.UTF-8"}
        subprocess.run([*command, target, "--outdir", name, given], capture_output=True, env=secretless, check=False)
        if not (made := given.with_suffix(f".{target}")).exists():
            raise RefusedError(f"LibreOffice could not open it. It is damaged or has a password; or else {install}")
        return made.read_bytes()


def _settings() -> str:
    item = (
        '<item oor:path="/org.openoffice.Office.{}"><prop oor:name="{}" oor:op="fuse"><value>{}</value></prop></item>'
    )
    items = "".join(item.format(*place, value) for place, value in _GUARDS.items())
    removed = "".join(f'<node oor:name="Provider{number}" oor:op="remove"/>' for number in _NETWORKED)
    items += f'<item oor:path="{_PROVIDERS}">{removed}</item>'
    return f'<?xml version="1.0"?><oor:items xmlns:oor="http://openoffice.org/2001/registry">{items}</oor:items>'
