"""The loot tab: one haul, before and after the GM reveals it. It is rendered on every click."""

from collections.abc import Sequence

from markupsafe import Markup

from overkill_bridge.engine.queries import bennies_open
from overkill_bridge.engine.records import Character, Foe, Haul, Line, Step
from overkill_bridge.views.packed import Packed, pack
from overkill_bridge.views.panel.rows import foe_groups
from overkill_bridge.views.panel.sale import price_grid, sharers
from overkill_bridge.views.panel.steps import step_rows
from overkill_bridge.views.panel.visit import MOST_ASKED, Visit
from overkill_rules.money import NOTHING

LATEST_STEPS = 3
SECTIONS_TO_A_PAGE = 20


def loot_tab(visit: Visit) -> Packed:
    store, scene, part = visit.store, visit.scene, visit.part
    haul = _chosen(visit)
    if haul is None:
        return pack(part("no_loot", has_party=bool(store.shelf(Character, "party"))))
    foes = list(store.shelf(Foe, f"foes:{haul.id}"))
    groups = foe_groups(visit, haul.id, foes)
    sections, pager = visit.page([each for group in groups for each in group.sections], SECTIONS_TO_A_PAGE)
    revealed = haul.stage == "revealed"
    unknown = [foe for foe in foes if foe.blow.force is None and not foe.skipped and foe.status == "down"]
    left_out = [line for group in groups for line in group.left_out]
    header = part(
        "haul",
        haul=haul,
        count=sum([group.items for group in groups]),
        worth=sum([group.worth for group in groups], NOTHING),
        listed=sum([group.listed for group in groups], NOTHING),
        actions=part(
            "haul_actions",
            haul=haul,
            bennies=scene.rules.bennies and bennies_open(haul, scene.now),
            sharers=sharers(visit) if revealed and any(group.sellable for group in groups) else None,
        ),
    )
    latest = store.latest(Step, LATEST_STEPS) if revealed else ()
    steps = step_rows(visit, [step for step in latest if step.haul in (haul.id, None)])
    return pack(
        header,
        visit.macros("rows").latest(Markup("".join(steps))) if steps else "",
        part("unknown", haul=haul.id, foes=unknown[:MOST_ASKED], count=len(unknown)),
        price_grid(visit, [line for group in groups for line in group.unpriced]),
        visit.memo("extras", (haul, foes, left_out), _extras, visit, haul, foes, left_out),
        pager,
        *(piece for section in sections for piece in section),
        pager,
    )


def _chosen(visit: Visit) -> Haul | None:
    asked = visit.store.get(Haul, visit.show.haul) if visit.show.haul else None
    if asked and asked.stage != "fight":
        return asked
    hauls = visit.store.shelf(Haul, "review") or visit.store.latest(Haul, 1, shelf="revealed")
    return hauls[0] if hauls else None


def _extras(visit: Visit, haul: Haul, foes: Sequence[Foe], left_out: Sequence[Line]) -> Packed:
    """What the haul does not hold, and the ways to add to it."""
    kinds: dict[str | None, str] = {foe.id: foe.kind for foe in foes}
    # Putting an item in does so for every foe of its kind, so one row serves them all.
    alike: dict[object, list[Line]] = {}
    for line in left_out:
        if line.left_out != "foe":
            alike.setdefault((kinds.get(line.foe, line.id), line.item.name), []).append(line)
    out = [
        (lines[0], kinds.get(lines[0].foe), sum(each.quantity for each in lines)) for lines in alike.values()
    ]
    html = visit.render(
        "haul_extras",
        haul=haul,
        out=out,
        skipped=[foe for foe in foes if foe.skipped],
        item_fields=visit.part("item_fields"),
        bearers=[foe for foe in foes if not foe.skipped],
    )
    return pack(html)
