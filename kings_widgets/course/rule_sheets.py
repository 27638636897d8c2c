"""A game's rule sheet, reworded for the rules in play."""

from kings_widgets import shipped
from kings_widgets.core.game import Game
from kings_widgets.core.options import Rules
from kings_widgets.course.fields import parse_toml


def _reworded(text: str, name: str, rules: Rules) -> str:
    wordings = parse_toml((shipped.folder("seeds") / "other-rules.toml").read_text("utf-8"))
    for each in wordings.get(name, ()):
        if all(getattr(rules, option) in values for option, values in each["when"].items()):
            assert each["old"] in text, each["old"]
            text = text.replace(each["old"], each["new"].format_map(vars(rules)), 1)
    return text


def sheet_markdown(game: Game, rules: object = None) -> str:
    """The file in ``seeds`` is for the standard rules, and lists the refusals of all."""
    assert game.rule_card
    name, chosen = game.rule_card[0], game.options._read(rules)
    text = (shipped.folder("seeds") / f"{name}.md").read_text("utf-8")
    lacking = tuple(f"| `{rule}` |" for rule in game.rules if not chosen._has(rule))
    paragraphs = _reworded(text, name, chosen).split("\n\n")
    if words := chosen._differences():
        edition = f" That is the `{chosen.edition}` edition." if chosen.edition else ""
        heading = (
            f"**Rules in play:** {words}.{edition} Our own decisions are marked **our reading**."
        )
        paragraphs = [heading if p.startswith("**Edition:**") else p for p in paragraphs]
    lines = "\n\n".join(paragraphs).split("\n")
    return "\n".join(line for line in lines if not line.startswith(lacking))
