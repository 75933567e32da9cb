"""Invented documents, laid out as real ones of their kinds are."""

from tests.provenance.shelving import take_in

from sourcebook.provenance.listing import Wanted, list_library

PASSED = "2009年3月2日 第十一届全国人民代表大会常务委员会第七次会议通过"
AMENDED = "2016年5月9日 第十二届全国人民代表大会常务委员会第二十次会议《关于修改〈中华人民共和国灯塔法〉的决定》修正"
REVISED = "2022年8月30日 第十三届全国人民代表大会常务委员会第三十六次会议修订"


def law(*history, title="中华人民共和国灯塔法", fine="五万", starts="2009年10月1日"):
    clauses = [
        "第一条 为了保护灯塔，保障船舶航行安全，制定本法。",
        "第二条 灯塔的管理机关应当每六个月检查一次灯器。",
        f"第三条 擅自遮挡灯塔灯光的，处{fine}元以下的罚款。",
        f"第四条 本法自{starts}起施行。",
    ]
    return "\n\n".join([f"# {title}", *history, *clauses]) + "\n"


def rfc(number, title, month, *lines, body="A beacon MUST flash every 30 seconds."):
    left = ["Internet Engineering Task Force (IETF)", f"Request for Comments: {number}", *lines]
    left += ["Category: Standards Track", "ISSN: 2070-1721", ""]
    right = ["M. van der Berg, Ed.", "U.C. Berkeley", "J-P. O'Neill", month, *[""] * len(left)]
    header = "\n".join(filter(None, (f"{a:<45}{b:>27}".rstrip() for a, b in zip(left, right, strict=False))))
    return f"\ufeff\n\n\n{header}\n\n\n{title}\n\nAbstract\n\n   It defines beacons.\n\n1.  Timing\n\n   {body}\n"


def policy(title, day, days=2, by=""):
    return (
        f"# {title}\n\nDate: {day}\n\n{by}\n\nStaff may work from home on {days} days a week. "
        "A manager must agree to the days in writing. Equipment is lent by the service desk.\n"
    )


def library_of(catalog, files, **source):
    """Takes in a folder with these texts, and lists the library by file name."""
    folder = catalog.settings.home.parent / "files"
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    take_in(catalog, folder, **source)
    return listed(catalog)


def listed(catalog, **wanted):
    return {each.document.partition("/files/")[2]: each for each in list_library(catalog, Wanted(**wanted))}


def pairs(library):
    return {(name, newer.partition("/files/")[2]) for name, each in library.items() for newer in each.replaced_by}
