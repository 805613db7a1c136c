"""A finished match as a JSON file that anyone can check. docs/records.md specifies it."""

import codecs
import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

from engine.errors import MoveError
from engine.game import AnyGame, Options
from engine.log import Entry, Mover, Position
from engine.shuffle import SEED_BYTES, seed_hash

FORMAT = "jaipur-bot record"
VERSION = 1
MAX_BYTES = 2_000_000
_DEEPEST = 8

_STRING = re.compile(r'"(?:[^"\\]|\\.?)*+(?:"|\Z)', re.DOTALL)
_HEX = re.compile(f"[0-9a-f]{{{2 * SEED_BYTES}}}")


class RecordError(ValueError):
    """The first thing that is wrong with a record, in one line."""


def write(
    name: str, players: Sequence[str], seed: bytes, options: Options, position: Position
) -> bytes:
    record = {
        "format": FORMAT,
        "version": VERSION,
        "game": position.game.name,
        "rules": position.game.rules_version,
        "match": name,
        "players": list(players),
        "options": dict(options),
        "seed": seed.hex(),
        "hash": seed_hash(seed),
        "result": _result(position),
        "moves": [{"seat": e.seat, "move": e.move, "by": e.by} for e in position.log],
    }
    return json.dumps(record, indent=1, ensure_ascii=False).encode() + b"\n"


def verify(raw: bytes, games: Mapping[str, AnyGame], expected_hash: str | None = None) -> str:
    """Check a record from its seed to its result, and describe that result."""
    record = _read(raw)
    if record.get("format") != FORMAT:
        raise RecordError(f'this is not a match record: its "format" is not "{FORMAT}"')
    if _field(record, "version", int) != VERSION:
        raise RecordError(f"only version {VERSION} records can be read; upgrade jaipur-bot")
    game = games.get(_field(record, "game", str))
    if game is None:
        raise RecordError(f'"game" must be one of: {", ".join(games)}')
    if _field(record, "rules", int) != game.rules_version:
        raise RecordError(f'"rules" must be {game.rules_version}; upgrade jaipur-bot')
    seed = _seed(record, expected_hash)
    players = _field(record, "players", list)
    if len(players) not in game.seats or not all(isinstance(name, str) for name in players):
        seats = " or ".join(map(str, game.seats))
        raise RecordError(f'"players" must be a list of {seats} names')
    position = Position.opening(game, seed, len(players), _options(record, game))
    for number, item in enumerate(_field(record, "moves", list), 1):
        try:
            position = position.after(_entry(item))
        except (MoveError, RecordError) as error:
            raise RecordError(f"move {number} is wrong: {_printable(str(error))}") from error
    if not position.over:
        raise RecordError(f"the moves stop after {len(position.log)}, before the match is over")
    if record.get("result") != _result(position):
        raise RecordError(f'"result" is not what the moves give: {json.dumps(_result(position))}')
    return _describe(position, [_printable(name) for name in players], seed)


def _read(raw: bytes) -> dict[str, Any]:
    if len(raw) > MAX_BYTES:
        raise RecordError(f"the file is over {MAX_BYTES:,} bytes, which no record is")
    try:
        text = raw.decode(json.detect_encoding(raw))
    except UnicodeDecodeError as error:
        raise RecordError("the file is not UTF-8 or UTF-16 text; save it as UTF-8") from error
    depth = 0
    for bracket in re.finditer(r"[][{}]", _STRING.sub("", text)):
        depth += 1 if bracket[0] in "[{" else -1
        if depth > _DEEPEST:
            raise RecordError("the file is nested too deeply to be a record")
    try:
        record = json.loads(text.lstrip(codecs.BOM_UTF8.decode()))
    except ValueError as error:
        raise RecordError(f"the file is not JSON: {error}") from error
    if not isinstance(record, dict):
        raise RecordError("this is not a match record, which is one JSON object")
    return record


def _field(record: dict[str, Any], name: str, kind: type) -> Any:
    if type(record.get(name)) is not kind:
        kinds = {int: "a whole number", str: "text", list: "a list", dict: "an object"}
        raise RecordError(f'"{name}" is missing, or is not {kinds[kind]}')
    return record[name]


def _seed(record: dict[str, Any], expected_hash: str | None) -> bytes:
    seed = bytes.fromhex(_hex(_field(record, "seed", str), '"seed"'))
    if _hex(_field(record, "hash", str), '"hash"') != seed_hash(seed):
        raise RecordError("the seed does not match the record's hash")
    if expected_hash is not None and _hex(expected_hash, "--hash") != seed_hash(seed):
        raise RecordError("the seed does not match the hash given with --hash")
    return seed


def _hex(text: str, what: str) -> str:
    if not _HEX.fullmatch(digits := text.strip().strip("`").lower()):
        raise RecordError(f"{what} must be {2 * SEED_BYTES} hexadecimal digits")
    return digits


def _options(record: dict[str, Any], game: AnyGame) -> Options:
    options: dict[str, Any] = _field(record, "options", dict)
    if options.keys() - game.options.keys():
        raise RecordError(f'"options" may give only: {", ".join(game.options)}')
    options = dict(game.with_defaults(options))
    for name, allowed in game.options.items():
        if options[name] not in allowed:
            raise RecordError(f'option "{name}" must be one of {json.dumps(allowed)}')
    return options


def _entry(item: object) -> Entry:
    if not isinstance(item, dict):
        raise RecordError('it must be an object with "seat", "move" and "by"')
    seat = None if item.get("seat") is None else _field(item, "seat", int)
    if _field(item, "by", str) not in tuple(Mover):
        raise RecordError(f'"by" must be one of: {", ".join(Mover)}')
    return Entry(seat, _field(item, "move", str), Mover(item["by"]))


def _result(position: Position) -> dict[str, list[int] | None]:
    outcome = position.state.outcome
    places = list(outcome.places) if outcome else None
    return {"places": places, "points": list(position.state.points)}


def _describe(position: Position, players: Sequence[str], seed: bytes) -> str:
    outcome, points = position.state.outcome, position.state.points
    if outcome is None:
        result = "The match closed with no winner."
    else:
        result = f"{players[outcome.places.index(1)]} won."
    if any(points):
        score = ", ".join(f"{name} {n}" for name, n in zip(players, points, strict=True))
        result += f" Score: {score}."
    return (
        f"The seed matches the hash {seed_hash(seed)}.\n"
        f"All {len(position.log)} moves of this {position.game.name} match are legal.\n{result}"
    )


def _printable(text: str) -> str:
    """A record is anyone's file, so none of it may reach a terminal as control codes."""
    return "".join(char if char.isprintable() else "?" for char in text[:200])
