"""A finished match as a JSON file that anyone can check. docs/records.md specifies it."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Annotated, TypeVar

from pydantic import BaseModel, ConfigDict, FailFast, ValidationError

from engine.errors import MoveError
from engine.game import AnyGame, Options
from engine.log import Entry, Mover, Position
from engine.shuffle import SEED_BYTES, seed_hash

FORMAT = "jaipur-bot record"
VERSION = 1
MAX_BYTES = 2_000_000

_HEX = re.compile(f"[0-9a-f]{{{2 * SEED_BYTES}}}")


class RecordError(ValueError):
    """The first thing that is wrong with a record, in one line."""


class _Strict(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True, defer_build=True)


class _Header(_Strict):
    """What any version of the format begins with."""

    format: object = None
    version: object = None


class _Move(_Strict):
    seat: int | None = None
    move: str
    by: Mover


class _Result(_Strict):
    places: Annotated[list[int] | None, FailFast()]
    """By the game's own rules, which know nothing of who left."""
    points: Annotated[list[int], FailFast()]


class _Record(_Strict):
    format: str
    version: int
    game: str
    rules: int
    match: str = ""
    players: Annotated[list[str], FailFast()]
    options: dict[str, object]
    seed: str
    hash: str
    result: _Result
    moves: Annotated[list[_Move], FailFast()]


_ModelT = TypeVar("_ModelT", bound=_Strict)


def write(
    name: str, players: Sequence[str], seed: bytes, options: Options, position: Position
) -> bytes:
    record = _Record(
        format=FORMAT,
        version=VERSION,
        game=position.game.name,
        rules=position.game.rules_version,
        match=name,
        players=list(players),
        options=dict(options),
        seed=seed.hex(),
        hash=seed_hash(seed),
        result=_result(position),
        moves=[_Move(seat=entry.seat, move=entry.move, by=entry.by) for entry in position.log],
    )
    return record.model_dump_json(indent=1).encode() + b"\n"


def verify(raw: bytes, games: Mapping[str, AnyGame], expected_hash: str | None = None) -> str:
    """Check a record from its seed to its result, and describe that result."""
    record = _read(raw)
    game, seed = _game(record, games), _seed(record, expected_hash)
    if len(record.players) not in game.seats:
        seats = " or ".join(map(str, game.seats))
        raise RecordError(f'"players" must be a list of {seats} names')
    position = Position.opening(game, seed, len(record.players), _options(record, game))
    for number, move in enumerate(record.moves, 1):
        try:
            position = position.after(Entry(move.seat, move.move, move.by))
        except MoveError as error:
            raise RecordError(f"move {number} is wrong: {_printable(str(error))}") from error
    if not position.over:
        raise RecordError(f"the moves stop after {len(position.log)}, before the match is over")
    if record.result != (result := _result(position)):
        raise RecordError(f'"result" is not what the moves give: {json.dumps(result.model_dump())}')
    return _describe(position, [_printable(name) for name in record.players], seed)


def _read(raw: bytes) -> _Record:
    if len(raw) > MAX_BYTES:
        raise RecordError(f"the file is over {MAX_BYTES:,} bytes, which no record is")
    try:
        text = raw.decode(json.detect_encoding(raw))
    except UnicodeDecodeError as error:
        raise RecordError("the file is not UTF-8 or UTF-16 text; save it as UTF-8") from error
    header = _validated(_Header, text)
    if header.format != FORMAT:
        raise RecordError(f'this is not a match record: its "format" is not "{FORMAT}"')
    if type(header.version) is int and header.version != VERSION:
        raise RecordError(f"only version {VERSION} records can be read; upgrade jaipur-bot")
    return _validated(_Record, text)


def _validated(model: type[_ModelT], text: str) -> _ModelT:
    try:
        return model.model_validate_json(text)
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        raise RecordError(_printable(_fault(first["type"], first["loc"], first["msg"]))) from error


def _fault(kind: str, where: Sequence[int | str], message: str) -> str:
    if kind == "json_invalid":
        if "recursion limit" in message:
            return "the file is nested too deeply to be a record"
        return f"the file is not JSON: {message.removeprefix('Invalid JSON: ')}"
    problem = "is missing" if kind == "missing" else message.removeprefix("Input ")
    match where:
        case ():
            return "this is not a match record, which is one JSON object"
        case ("moves", int(index)):
            return f"move {index + 1} is wrong: it {problem}"
        case ("moves", int(index), key):
            return f'move {index + 1} is wrong: "{key}" {problem}'
    return f'"{".".join(map(str, where))}" {problem}'


def _game(record: _Record, games: Mapping[str, AnyGame]) -> AnyGame:
    """The game under the rules that the match was played by."""
    if record.game not in games:
        raise RecordError(f'"game" must be one of: {", ".join(games)}')
    try:
        return games[record.game].version(record.rules)
    except LookupError as error:
        raise RecordError('that version of the "rules" is unknown; upgrade jaipur-bot') from error


def _seed(record: _Record, expected_hash: str | None) -> bytes:
    seed = bytes.fromhex(_hex(record.seed, '"seed"'))
    if _hex(record.hash, '"hash"') != seed_hash(seed):
        raise RecordError("the seed does not match the record's hash")
    if expected_hash is not None and _hex(expected_hash, "--hash") != seed_hash(seed):
        raise RecordError("the seed does not match the hash given with --hash")
    return seed


def _hex(text: str, what: str) -> str:
    if not _HEX.fullmatch(digits := text.strip().strip("`").lower()):
        raise RecordError(f"{what} must be {2 * SEED_BYTES} hexadecimal digits")
    return digits


def _options(record: _Record, game: AnyGame) -> Options:
    options = {}
    for name, value in record.options.items():
        if name not in game.options:
            raise RecordError(f'"options" may give only: {", ".join(game.options)}')
        if not isinstance(value, str | bool) or value not in game.options[name]:
            raise RecordError(f'option "{name}" must be one of {json.dumps(game.options[name])}')
        options[name] = value
    return options


def _result(position: Position) -> _Result:
    outcome = position.state.outcome
    places = list(outcome.places) if outcome else None
    return _Result(places=places, points=list(position.state.points))


def _describe(position: Position, players: Sequence[str], seed: bytes) -> str:
    places, points = position.places, position.state.points
    result = f"{players[places.index(1)]} won." if places else "The match closed with no winner."
    if any(points):
        score = ", ".join(f"{name} {n}" for name, n in zip(players, points, strict=True))
        result += f" Score: {score}."
    count, of = len(position.log), f"of this {position.game.name} match"
    legal = f"The one move {of} is legal" if count == 1 else f"All {count} moves {of} are legal"
    return f"The seed matches the hash {seed_hash(seed)}.\n{legal}.\n{result}"


def _printable(text: str) -> str:
    """A record is anyone's file, so none of it may reach a terminal as control codes."""
    return "".join(char if char.isprintable() else "?" for char in text[:200])
