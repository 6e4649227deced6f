"""The export tab: a haul, or dropped files, as a download."""

from markupsafe import Markup

from overkill_bridge.engine.records import Haul
from overkill_bridge.views.panel.visit import Visit
from overkill_export.level_db import binding
from overkill_export.write import FORMATS
from overkill_rules.refusal import Refusal

LATEST_HAULS = 200
"""An older one is exported from its own page, by way of the history."""


def export_tab(visit: Visit) -> Markup:
    hauls = visit.store.latest(Haul, LATEST_HAULS, shelf="revealed")
    asked = visit.store.get(Haul, visit.show.haul) if visit.show.haul else None
    if asked and asked.stage == "revealed" and asked not in hauls:
        hauls = [*hauls, asked]
    return visit.part("export", hauls=hauls, chosen=visit.show.haul, formats=FORMATS, usual=_usual_format())


def _usual_format() -> str:
    """A module needs the `packs` extra."""
    try:
        binding()
    except Refusal:
        return "html"
    return "module"
