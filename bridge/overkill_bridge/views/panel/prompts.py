"""The questions that wait for the GM, shown above every tab."""

from typing import NamedTuple

from markupsafe import Markup

from overkill_bridge.engine.queries import asking_lines, stuck_deliveries, verdict_of
from overkill_bridge.engine.records import Foe, Haul, Line, Note, Prompt, Step
from overkill_bridge.views.log import step_sentence
from overkill_bridge.views.panel.editor import repair_form
from overkill_bridge.views.panel.visit import Visit
from overkill_rules.verdict import Form

MOST_PROMPTS = 5
"""Of each kind. Answering one brings up the next."""


class Details(NamedTuple):
    """What a prompt is about."""

    line: Line | None
    repair: str
    step: str


def waiting_prompts(visit: Visit) -> Markup:
    store, scene = visit.store, visit.scene
    prompts = store.shelf(Prompt, "prompts")
    lines = asking_lines(store)
    deliveries = stuck_deliveries(store, scene.now)
    reviews = _reviews_elsewhere(visit)
    if not (prompts or lines or deliveries or reviews):
        return Markup()
    return visit.part(
        "prompts",
        reviews=reviews[:MOST_PROMPTS],
        prompts=[(prompt, _details(visit, prompt)) for prompt in prompts[:MOST_PROMPTS]],
        questions=[_question(visit, line) for line in lines[:MOST_PROMPTS]],
        deliveries=[(delivery, _sentence(visit, delivery.step)) for delivery in deliveries[:MOST_PROMPTS]],
        connected=visit.viewer.tabletop_connected,
        more=sum(max(0, len(kind) - MOST_PROMPTS) for kind in (reviews, prompts, lines, deliveries)),
    )


def _reviews_elsewhere(visit: Visit) -> list[Haul]:
    """The hauls that wait for review, apart from the one that the GM is at work on."""
    show, reviews = visit.show, visit.store.shelf(Haul, "review")
    if show.tab == "loot" and not show.haul and not show.line:
        return list(reviews[1:])
    return [haul for haul in reviews if haul.id != show.haul or show.tab not in ("loot", "fight")]


def _details(visit: Visit, prompt: Prompt) -> Details:
    line = visit.store.get(Line, prompt.line) if prompt.line else None
    return Details(line, repair_form(visit, line, "asked") if line else "", _sentence(visit, prompt.step))


def _question(visit: Visit, line: Line) -> Markup:
    verdict = verdict_of(line, visit.scene.table, secrets=True)
    forms = [(form, _precedent(visit, form)) for form in verdict.prompts] if verdict else []
    foe = visit.store.get(Foe, line.foe) if line.foe else None
    return visit.part(
        "question", line.id, line=line, whose=line.holder_name or (foe and foe.name), forms=forms
    )


def _precedent(visit: Visit, form: Form) -> str | None:
    note = visit.store.get(Note, f"precedent:{form.precedent}") if form.precedent else None
    return note.value if note else None


def _sentence(visit: Visit, id: str | None) -> str:
    step = visit.store.get(Step, id) if id else None
    return step_sentence(visit.scene, step) if step else ""
