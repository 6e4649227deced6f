"""Claims and Bennies: what players do on the card."""

from overkill_bridge.engine.draft import Draft
from overkill_bridge.engine.lines import (
    change_family_state,
    check_free,
    family,
    is_public,
    move_units,
    seen_line,
)
from overkill_bridge.engine.queries import bennies_open, can_be_claimed, party, why_past_bennies
from overkill_bridge.engine.records import Character, Haul, Line
from overkill_bridge.engine.steps import close_step, condition_key, move_for
from overkill_bridge.protocol.clicks import Benny, Claim
from overkill_rules.refusal import Refusal


def claim(draft: Draft, click: Claim) -> None:
    character = _acting_character(draft, click.character)
    lines = [seen_line(draft, id, version) for id, version in click.lines.items()]
    if not lines:
        raise Refusal("nothing_ticked")
    check_free(draft, lines)
    for line in lines:
        check_on_offer(draft, line)
        if not can_be_claimed(line):
            raise Refusal("only_for_sale", name=line.item.name)
    left = sum(line.quantity for line in lines)
    wanted = click.quantity or left
    if wanted > left:
        raise Refusal("not_so_many", count=left)
    for line in lines:
        if quantity := min(wanted, line.quantity):
            wanted -= quantity
            move_units(draft, line, quantity, **held_by(draft, character))
    close_step(draft, "claim", character=character.name)


def spend_benny(draft: Draft, click: Benny) -> None:
    """A3."""
    if not draft.rules.bennies:  # Said first, since no other refusal would help.
        raise Refusal("no_bennies_in_game")
    character = _acting_character(draft, click.character)
    line, *taken = family(draft, seen_line(draft, click.line, click.version))
    check_free(draft, [line])
    if line.haul is None or line.state is None or not is_public(draft, line):
        raise Refusal("not_on_offer", name=line.item.name)
    if not bennies_open(draft.need(Haul, line.haul), draft.now):
        raise Refusal("bennies_closed")
    if code := why_past_bennies([line, *taken]):
        raise Refusal(code)
    lifted = draft.rules.spend_benny(line.state)
    if character.bennies < 1:
        raise Refusal("no_bennies", name=character.name)
    change_family_state(draft, line, lifted)
    before, after = (condition_key(draft, line, state) for state in (line.state, lifted))
    spent = move_for(draft, character, bennies=-1)
    close_step(draft, "benny", [spent], character=character.name, from_key=before, to_key=after)


def held_by(draft: Draft, character: Character) -> dict[str, str | None]:
    """The fields that put a new line in a character's hands."""
    # Foundry wants an id of 16 letters and digits.
    sheet_item = f"ovk{draft.new_id()}" if character.on_tabletop else None
    return {"place": "held", "holder": character.id, "holder_name": character.name, "sheet_item": sheet_item}


def check_on_offer(draft: Draft, line: Line) -> None:
    if line.place != "pile" or not is_public(draft, line):
        raise Refusal("not_on_offer", name=line.item.name)
    if not line.quantity:
        raise Refusal("already_taken", name=line.item.name, haul=line.haul)


def check_owns(draft: Draft, id: str | None) -> None:
    character = draft.get(Character, id) if id else None
    if draft.user and (character is None or draft.user.id not in character.owners):
        raise Refusal("not_your_character")


def _acting_character(draft: Draft, id: str | None) -> Character:
    if id is not None:
        check_owns(draft, id)
        return draft.need(Character, id)
    owned = [member for member in party(draft) if draft.user is None or draft.user.id in member.owners]
    # One who owns a character and the party's truck means the character.
    likely = [member for member in owned if member.shares] or owned
    if len(likely) != 1:
        raise Refusal("which_character" if likely else "no_character_to_act")
    return likely[0]
