"""A translation has the origin of its text. Another report of the same facts keeps its own."""

from datetime import date

from tests.provenance.shelving import profile_of, shelve

from sourcebook.provenance.translations import joint_origins
from sourcebook.provenance.validity import validities

BRIDGE = (
    "The Lanchuan bridge opened to traffic on 3 May 2024. It is 4.2 kilometres long and cost 12 billion yuan. "
    "The crossing now takes ten minutes instead of an hour by ferry."
)
RULES = (
    "Readers must show a card at the door. Food and drink are not allowed in the reading rooms. Lost books must be "
    "replaced or paid for. Children may only enter with an adult. Phones are to be switched to silent."
)
LENGTH = "大桥全长4.2公里，总投资120亿元。"
TRANSLATED = f"岚川大桥于2024年5月3日通车。{LENGTH}过江时间由乘轮渡的一小时缩短为十分钟。"
CASES = [
    (BRIDGE, {"text": TRANSLATED}, True),
    (
        BRIDGE,
        {
            "text": "2024年5月3日，岚川大桥正式通车，数千市民到场观看。"
            "这座长4.2公里的斜拉桥历时五年建成。轮渡公司表示将保留一条观光航线。"
        },
        False,
    ),
    (BRIDGE, {"text": TRANSLATED.replace("120", "150")}, False),
    (BRIDGE, {"text": TRANSLATED.replace("亿元", "亿元（约合17亿美元）")}, True),
    (BRIDGE, {"text": TRANSLATED.replace("于2024年5月3日", "于2024年5月4日"), "publisher": "Harbour Wire"}, True),
    (
        "A magnitude 5.8 earthquake struck Lanchuan county early on Monday. At least 12 people were injured, the "
        "hospital said. Rescue teams have been sent to the area. Residents described running from their homes.",
        {
            "text": "周一凌晨，岚川县发生5.8级地震，震源深度10千米。据应急管理局通报，已有12人受伤。"
            "省消防总队已派出300名救援人员。铁路部门已停运部分列车。"
        },
        False,
    ),
    (BRIDGE, {"text": LENGTH}, False),
    (BRIDGE, {"text": f"{LENGTH}\n\n本文译自Harbour Wire。"}, True),
    (BRIDGE, {"text": LENGTH, "publisher": "Harbour Wire"}, True),
    (
        RULES,
        {
            "text": "读者入馆须出示证件。阅览室内禁止饮食，遗失图书应当赔书或者赔款。"
            "儿童须由成人陪同方可入馆。手机应调为静音。"
        },
        True,
    ),
    (
        RULES,
        {"text": "请保持馆内安静，将手机调至静音。请勿携带食物入内。凭读者证借阅图书。损坏图书照价赔偿。请勿占座。"},
        False,
    ),
    (RULES, {"text": LENGTH, "publisher": "Harbour Wire"}, False),
]


def test_a_translation_is_told_from_another_report(catalog):
    english = ({"id": f"en{n}", "text": text, "publisher": "Harbour Wire"} for n, (text, _, _) in enumerate(CASES))
    shelve(catalog, *english, *({"id": f"zh{n}", **other} for n, (_, other, _) in enumerate(CASES)))
    pairs = ([profile_of(catalog, f"{language}{n}") for language in ("en", "zh")] for n in range(len(CASES)))
    assert [len(set(joint_origins(catalog, pair).values())) == 1 for pair in pairs] == [one for _, _, one in CASES]


def test_a_standard_s_translation_does_not_replace_it(catalog):
    texts = {"2023-01-01": "电池应当标明容量。", "2024-01-01": "A battery shall be marked with its capacity."}
    shelve(catalog, *({"id": d, "title": "GB/T 9876-2023", "text": t, "published": d} for d, t in texts.items()))
    both = [profile_of(catalog, name) for name in texts]
    assert {each.validity for each in validities(catalog, both, date(2025, 1, 1)).values()} == {"in_force"}
    assert len(set(joint_origins(catalog, both).values())) == 1
