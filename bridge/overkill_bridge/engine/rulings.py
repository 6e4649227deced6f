"""The GM's answer to one of a rule set's forms or prompts."""

from overkill_bridge.engine.draft import Draft
from overkill_bridge.engine.lines import change, change_family_state, check_free, seen_line
from overkill_bridge.engine.records import Note
from overkill_bridge.engine.steps import close_if_changed, condition_key
from overkill_bridge.protocol.commands import Rule
from overkill_rules.refusal import Refusal


def rule(draft: Draft, command: Rule) -> None:
    line = seen_line(draft, command.line, command.version)
    check_free(draft, [line])
    if line.state is None or line.place == "sold":
        raise Refusal("not_on_offer", name=line.item.name)
    gear, options = line.item.gear, draft.table.options
    answered = [
        form for form in draft.rules.judge(gear, line.state, options).prompts if form.action == command.action
    ]
    with draft.chance(line.haul, command.draws) as chance:
        state = draft.rules.act(gear, line.state, command.action, command.fields, chance, options)
    if line.parent is None or answered:
        change_family_state(draft, line, state)
    else:
        change(draft, line, state=state)
    for field in {form.precedent for form in answered if form.precedent}:
        draft.put(Note(id=f"precedent:{field}", value=str(command.fields.get(field) or "")))
    before, after = (condition_key(draft, line, each) for each in (line.state, state))
    close_if_changed(draft, "rule", action_key=f"action.{command.action}", from_key=before, to_key=after)
