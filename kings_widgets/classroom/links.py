"""A homework link: an assignment in the fragment of any site's address, and its QR code.

After ``#work/1/`` comes a recipe: JSON, deflated, in letters and digits alone, so that whatever
mail or chat adds can be dropped. The course's own items go by name. A teacher's go whole.
"""

from __future__ import annotations

import base64
import json
import re
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import groupby
from typing import Any, NamedTuple
from urllib.parse import quote, unquote, urlsplit

import tomli_w

from kings_widgets import files
from kings_widgets.classroom.assignment import Assignment, _by_rules, _deal_source, _puzzle_source
from kings_widgets.classroom.handin import MAX_PARTS, MAX_TITLE
from kings_widgets.core.game import game_named
from kings_widgets.core.options import Rules
from kings_widgets.course.catalog import course
from kings_widgets.course.fields import Fields, parse_toml
from kings_widgets.course.lesson import Lesson
from kings_widgets.course.puzzle import puzzles
from kings_widgets.course.record import digest
from kings_widgets.course.tasks import task_of, words_digest

PREFIX, VERSION = "work/", 1
MAX_LENGTH, MAX_BYTES = 16_000, 100_000
# In a teacher's own lessons. Each move is replayed as a link opens, and each text is marked up.
MAX_OWN_STEPS, MAX_OWN_MOVES, MAX_TEXT = 200, 2_000, 5_000
_BROKEN = (
    "This homework link is cut off, or some of it has changed. "
    "Copy the whole link into the address bar, or ask your teacher for it again."
)
_NEWER = (
    "This homework link was made by a newer kings-widgets than this one. Reload the page with "
    "the network on. If that doesn't help, tell your teacher: this copy needs an upgrade."
)
_TOO_LONG = f"This homework link is over the limit of {MAX_LENGTH:,} characters."
_SPELLING = {"Z": "Za", "+": "Zb", "/": "Zc"}  # Chat takes _ for italics, and drops a last -.
# Text that most recipes hold, which makes a link shorter. Version 1 links need exactly this.
_COMMON = (
    b'{"name":"lesson":{"version":2,"title":"game":"corner","ending":"step":[{"id":"text":"goal":{'
    b'"in_corner":"played":"together":"won":true},"solution":"success":"position":{"hands":["'
    b'"piles":{"N":"","E":"","S":"","W":""},"stock":"columns":["waste":"mistake":[{"rule":"say":"'
    b'"judge":"choice":[{"text":"right":true,"say":" the card Homework Week Day Follow-up: '
    b'"rules":{"corner":{"draw":"end","kings":"forced","gaps":"forced"},'
    b'"way":{"face_up":4,"redeal":"newest-first"}},"hints":false,"undo":false,'
    b'"casual","steady","expert",["way",1,"beginner",{}],["corner",2,"beginner",{}]]}'
    b'{"title":"","parts":["welcome","corner/rules","corner/mix-ups","corner/gaps",'
    b'"corner/pile-mix-ups","corner/stuck-cards","corner/gap-choices","corner/going-out",'
    b'"corner/turn-mix-ups","corner/editions","corner/holding-back","corner/graduation",'
    b'"corner/keep-everything","way/rules","way/mix-ups","way/fits","way/chains","way/columns",'
    b'"way/counting","way/saving","way/redeal","way/aces","way/graduation",'
    b'"go-out-","shed-most-","way-ending-","way-habit-'
)


class QR(NamedTuple):
    """Fill the SVG ``path`` dark, on a light square of this ``size``, which has the margin."""

    path: str
    size: int


def qr(address: str) -> QR:
    import segno

    try:
        code = segno.make_qr(address, error="L")
    except segno.DataOverflowError:
        raise ValueError(
            f"This link has {len(address):,} characters, and a QR code holds at most 2,953. "
            "Send the link itself, or put less of your own text in the assignment."
        ) from None
    rows, strokes = [list(row) for row in code.matrix_iter()], []
    for y, row in enumerate(rows):
        x = 0
        for is_dark, run in groupby(row):
            width = len(list(run))
            strokes += [f"M{x} {y}h{width}v1h-{width}z"] * bool(is_dark)
            x += width
    return QR("".join(strokes), len(rows))


def to_link(assignment: Assignment, site: str) -> str:
    """With no ``site``, the fragment alone."""
    rules = {key: each for key, each in assignment._rules.items() if each.to_dict()}
    pairs = zip(assignment._parts, assignment._sources, strict=True)
    recipe = {
        "rules": {key: each.to_dict() for key, each in rules.items()},
        "hints": assignment.hints,
        "undo": assignment.undo,
        "title": assignment.title,
        "parts": [_describe(part, source, rules) for part, source in pairs],
    }
    recipe = {key: value for key, value in recipe.items() if value not in (True, {})}
    data = json.dumps(recipe, ensure_ascii=False, separators=(",", ":"), default=str).encode()
    address = pack(data)
    try:
        _check_size(recipe)
        _at_most(MAX_BYTES, len(data), "bytes of text")
        _at_most(MAX_LENGTH, len(address), "characters")
    except ValueError as error:
        raise ValueError(
            f"This assignment is too large for a link. {error} "
            "Split it up, or give students the notebook."
        ) from None
    return f"{site and _site_address(site)}#{address}"


def _site_address(site: str) -> str:
    """As people type it, or copy it from the address bar."""
    typed = site.strip().partition("#")[0]
    parts = urlsplit(typed if "://" in typed else f"https://{typed}")
    is_host = re.fullmatch(r"[\w\[][\w.:\[\]-]*(?<![:.])", parts.netloc) and not re.search(
        r":[^\d\]]*$", parts.netloc
    )
    if parts.scheme not in ("http", "https") or not is_host:
        raise ValueError(
            f"{site!r:.60} is not a site's address. Give one such as https://example.org/kings/."
        )
    return parts._replace(path=quote(parts.path or "/", safe="/%~:@+,=")).geturl()


def _describe(part: Lesson, source: tuple[str, str], rules: Mapping[str, Rules]) -> object:
    """By name or by number only if that gives the very same part back."""
    start = part.steps[0].position
    deal = [start._key, start.deal_number, start.players, part.steps[0].opponents]
    for short in (part.name, [*deal, start.rules.to_dict()]):
        with suppress(ValueError):
            if _source(short, rules) == source:
                return short
    table = parse_toml(source[1])  # Without the teacher's notes.
    return {"name": part.name, "lesson": parse_toml(tomli_w.dumps(table))}  # In a settled order.


def _source(part: object, rules: Mapping[str, Rules]) -> tuple[str, str]:
    """A name is looked up in the course alone, so no link can name a file."""
    match part:
        case str(name) if name in course():
            return name, _by_rules(name, course()[name], rules)
        case str(name) if any(name == puzzle.name for puzzle in puzzles()):
            return name, _by_rules(*_puzzle_source(name, rules), rules)
        case str(name):
            raise ValueError(f"It names {name!r:.40}, which may be in a newer kings-widgets.")
        case [str(game), int(number), int(players), str(opponents), dict(own)]:
            return _deal_source(game_named(game).deal(number, players, own), opponents, {})
        case {"name": str(name), "lesson": dict(table)} if 0 < len(name) <= MAX_TITLE:
            with suppress(TypeError):  # JSON has a null, and TOML has none.
                return name, tomli_w.dumps(table)
    raise ValueError("One of its parts is not a lesson, a puzzle or a deal.")


def _at_most(limit: int, found: int, what: str) -> None:
    if found > limit:
        raise ValueError(f"It has {found:,} {what}, and the limit is {limit:,}.")


def _values(data: object, key: str = "") -> Iterator[tuple[str, object]]:
    """Each table and plain value, with the name of the field that holds it."""
    if isinstance(data, list):
        for each in data:
            yield from _values(each, key)
        return
    yield key, data
    for inner, each in data.items() if isinstance(data, dict) else ():
        yield from _values(each, inner)


def _check_size(recipe: object) -> None:
    values = list(_values(recipe))
    texts = [(key, value) for key, value in values if isinstance(value, str)]
    moves = sum(text.count(",") + 1 for key, text in texts if key in ("after", "solution", "moves"))
    _at_most(MAX_OWN_STEPS, sum(key == "step" for key, _ in values), "steps of a teacher's own")
    _at_most(MAX_OWN_MOVES, moves, "moves written out")
    _at_most(MAX_TEXT, max((len(text) for _, text in texts), default=0), "characters in one text")


def pack(data: bytes) -> str:
    packer = zlib.compressobj(9, zdict=_COMMON)
    letters = base64.b64encode(packer.compress(data) + packer.flush()).decode().rstrip("=")
    return f"{PREFIX}{VERSION}/" + letters.translate(str.maketrans(_SPELLING))


def fragment(link: str) -> str:
    """Without the site, and without line breaks, percent signs and the like."""
    if len(link) > 4 * MAX_LENGTH:  # Room for what those add.
        raise ValueError(_TOO_LONG)
    plain = re.sub(r"[^A-Za-z0-9#/]", "", unquote(unquote(unquote(link))))
    if found := re.search(rf"(?:^|#)/?({PREFIX}[1-9]\d{{0,3}}/\w*)", plain):
        return found[1]
    raise ValueError(_BROKEN)


def _unpack(link: str) -> str:
    """The data says where it ends, so words that follow a link do no harm."""
    version, _, whole = fragment(link).removeprefix(PREFIX).partition("/")
    if int(version) > VERSION:
        raise ValueError(_NEWER)
    letters = whole[:MAX_LENGTH]
    for letter, spelled in reversed(_SPELLING.items()):
        letters = letters.replace(spelled, letter)
    unpacker = zlib.decompressobj(zdict=_COMMON)
    try:
        packed = base64.b64decode(letters + "A" * (-len(letters) % 4))
        data = unpacker.decompress(packed, MAX_BYTES + 1)
    except zlib.error:
        raise ValueError(_BROKEN) from None
    if len(data) > MAX_BYTES:
        raise ValueError(f"This homework link unpacks to over the limit of {MAX_BYTES:,} bytes.")
    if not unpacker.eof:
        raise ValueError(_TOO_LONG if len(whole) > MAX_LENGTH else _BROKEN)
    return data.decode(errors="replace")


def is_link(text: str) -> bool:
    """As against a file's name."""
    return bool(re.search(f"https?://|#{PREFIX}", text))


def from_link(address: str) -> Assignment:
    """From a whole link, or from its fragment."""
    text = _unpack(address)
    try:
        return _follow(json.loads(text))
    except (ValueError, RecursionError) as error:
        cause = files.TOO_DEEP if isinstance(error, RecursionError) else error
        raise ValueError(f"This homework link can't be opened. {cause}") from None


def _follow(recipe: Any) -> Assignment:
    files.check_nesting(recipe)
    json.dumps(recipe, ensure_ascii=False).encode()  # Half a character could never be saved.
    fields = Fields(recipe, ["title", "hints", "undo", "rules", "parts"])
    parts, given = fields.get("parts", list[object]()), fields.get("rules", dict[str, object]())
    _at_most(MAX_PARTS, len(parts), "parts")
    _check_size(recipe)
    made = Assignment.__new__(Assignment)
    made._rules = {key: game_named(key).options._read(each) for key, each in given.items()}
    sources = [_source(part, made._rules) for part in parts]
    made._fill(recipe.get("title"), sources, recipe.get("hints", True), recipe.get("undo", True))
    # A course's lesson counts by name, so that work outlasts a new build of the site. A teacher's
    # counts by what it asks, so that it outlasts a mended typo.
    asked = [
        [lesson.name, *([task_of(step), words_digest(step)] for step in lesson.steps)]
        if isinstance(part, dict)
        else part
        for part, lesson in zip(parts, made._parts, strict=True)
    ]
    made._link_key = digest([made.title, made.hints, made.undo, given, asked])
    return made
