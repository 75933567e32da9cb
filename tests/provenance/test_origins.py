import random

import pytest
from sqlalchemy import func, select
from tests.provenance.shelving import profile_of, shelve

from sourcebook.catalog.tables.provenance import marks
from sourcebook.provenance import origins
from sourcebook.provenance.changes import same_text

STORY = [
    "The harbour authority has ordered 12 electric ferries from a yard on the northern coast.",
    "The first vessel is due in March 2027, and the crossing will not take longer than it does today.",
    "Each boat carries 240 passengers and charges at the quay while people board.",
    "Unions welcomed the order but asked for guarantees on training for the present crews.",
    "The diesel fleet will be sold once the last of the new boats has finished its trials.",
]
CHINESE = (
    "港务局向北方一家船厂订购了12艘电动渡轮。首艘渡轮将于2027年3月交付，航程与现在相同。"
    "每艘可载客240人，并在乘客登船时充电。"
)


def origins_of(catalog, *texts):
    shelve(catalog, *({"id": str(number), "text": text} for number, text in enumerate(texts)))
    return [profile_of(catalog, str(number)).origin for number in range(len(texts))]


def test_five_reprints_are_one_origin(catalog):
    whole = " ".join(STORY)
    found = origins_of(
        catalog,
        " ".join(STORY[:2]),
        f"PORTSEND, 4 May (Coast Wire) - {whole}",
        f"Published 6 May 2025\n\n{whole} Sign up for our newsletter.",
        f"From the wires: {' '.join(STORY[:3])} Comments are closed.",
        whole.replace("welcomed", "praised").upper(),
        "The harbour authority has ordered a review of parking at the quay, where traders say that spaces are scarce.",
    )
    assert len(set(found[:5])) == 1
    assert found[5] != found[0]


def test_chinese_reprints_share_an_origin_and_rivals_do_not(catalog):
    first, copy, rival = origins_of(
        catalog, CHINESE, f"来源：海岸日报。{CHINESE}欢迎转发。", CHINESE.replace("240", "260")
    )
    assert first == copy != rival


@pytest.mark.parametrize(("old", "new"), [("240", "260"), ("March", "June"), ("will not take", "will take")])
def test_a_copy_with_another_number_date_or_negation_is_a_rival(catalog, old, new):
    whole = " ".join(STORY)
    first, rival = origins_of(catalog, whole, whole.replace(old, new))
    assert first != rival


def test_a_short_copy_does_not_join_two_rivals(catalog):
    whole = " ".join(STORY)
    texts = (whole, whole.replace("240", "260"), " ".join(STORY[:2]))
    first, rival, cut = [origins_of(catalog, *texts[:count]) for count in (1, 2, 3)][-1]
    assert first != rival
    assert cut in (first, rival)


def test_the_whole_story_joins_two_cuts_that_came_before_it(catalog):
    texts = (" ".join(STORY[:3]), " ".join(STORY[2:]), " ".join(STORY))
    assert len(set(origins_of(catalog, *texts[:2]))) == 2
    assert len(set(origins_of(catalog, *texts))) == 1


def test_shared_boilerplate_neither_joins_documents_nor_has_them_all_compared(catalog, monkeypatch):
    words = random.Random(1)
    texts = [
        " ".join("".join(words.choices("abcdefgh", k=6)) for _ in range(90)) + ". " + " ".join(STORY[3:])
        for _ in range(60)
    ]
    compared, contains = [], origins._containment
    monkeypatch.setattr(origins, "_containment", lambda a, b: compared.append(1) or contains(a, b))
    assert len(set(origins_of(catalog, *texts))) == 60
    assert len(compared) <= 60 * origins.CANDIDATES
    with catalog.read() as connection:
        assert max(connection.scalars(select(func.count()).select_from(marks).group_by(marks.c.mark))) <= origins.CROWD


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Page generated at 2025-03-01 10:15:02 UTC", "Page generated at 2025-03-02 08:00:41 UTC"),
        ("Current time: 10:15 am", "Current time: 4:40 pm"),
        ("Last updated: 3 minutes ago | 1,204 views", "Last updated: 2 hours ago | 1,377 views"),
        ("Sat, 1 Mar 2025 10:15:02 GMT", "Sun, 2 Mar 2025 08:00:41 GMT"),
        ("当前时间：2025年3月1日 星期六 10:15 浏览次数：120", "当前时间：2025年3月2日 星期日 08:00 浏览次数：188"),
    ],
)
def test_a_clock_or_a_counter_is_no_change(before, after):
    assert same_text(f"Opening hours\n\n{before}\n\nWe lend books.", f"Opening hours\n\n{after}\n\nWe lend books.")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("We close at 18:00.", "We close at 19:00."),
        ("18:00", "19:00"),
        ("2025-03-31 23:59:59", "2025-04-30 23:59:59"),
        ("Lunch is served at 12:00.", "Lunch is served at 13:00."),
        ("The petition drew 120 comments.", "The petition drew 150 comments."),
        ("Advertisement\nThe fine is 40p.", "Advertisement\nThe fine is 50p."),
        ("闭馆时间：18:00", "闭馆时间：19:00"),
        ("Sponsored by Senator Smith", "Sponsored by Senator Jones"),
        ("AD: inspect every 500 hours", "AD: inspect every 50 hours"),
        ("广告：不得含有虚假内容", "广告：可以含有虚假内容"),
        ("Lunch. Served at 12:00.", "Lunch. Served at 13:00."),
        ("Checked: 3 March 2025", "Checked: 9 June 2025"),
        ("Last updated: 3 March 2025", "Last updated: 9 June 2025"),
        ("访问时间：9:00", "访问时间：10:00"),
    ],
)
def test_a_changed_time_or_number_is_news(before, after):
    assert not same_text(f"Notice\n{before}\nWe lend books.", f"Notice\n{after}\nWe lend books.")
