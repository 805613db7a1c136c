"""Discord's documented limits on what a bot sends. discord.py and SimCord let much of it through.

Each function lists the limits that are broken.
"""

import re

from tests.standin.model import COMPONENTS_V2, Json, walk

_ROW, _BUTTON, _SECTION, _GALLERY = 1, 2, 9, 12
_SLASH = 1
_MEBIBYTE = 1 << 20


def message_faults(
    content: str, components: list[Json], files: list[Json], flags: int
) -> list[str]:
    """Each of `files` has a `filename`, a `size` and perhaps a `description`."""
    parts = list(walk(components))
    rules = {
        "content is too long": len(content) <= 2000,
        "content cannot go with V2 components": not (content and flags & COMPONENTS_V2),
        "too many components": len(parts) <= 40,
        "too much text": sum(len(part.get("content", "")) for part in parts) <= 4000,
        "a text is empty": all(part["content"].strip() for part in parts if "content" in part),
        "only rows, and five, go without the V2 flag": flags & COMPONENTS_V2
        or (len(components) <= 5 and all(each["type"] == _ROW for each in components)),
    }
    return _broken(rules | _layout(parts) | _controls(parts) | _files(parts, files))


def choice_faults(choices: list[Json]) -> list[str]:
    rules = {
        "too many choices": len(choices) <= 25,
        "a choice's name needs 1 to 100 characters": _within(choices, "name", 1, 100),
        "a choice's value is too long": all(len(str(each["value"])) <= 100 for each in choices),
    }
    return _broken(rules)


def command_faults(command: Json) -> list[str]:
    """Of a command, a subcommand or an option."""
    options = command.get("options") or []
    names = [command["name"], *(command.get("name_localizations") or {}).values()]
    abouts = [
        command.get("description"),
        *(command.get("description_localizations") or {}).values(),
    ]
    required = [bool(each.get("required")) for each in options]
    rules = {
        "a name needs 1 to 32 characters": all(0 < len(name) <= 32 for name in names),
        "a name has capitals or spaces": all(n == n.lower() and " " not in n for n in names),
        "a description needs 1 to 100 characters": all(0 < len(a or "") <= 100 for a in abouts),
        "too many options": len(options) <= 25,
        "required options come first": required == sorted(required, reverse=True),
        "autocomplete excludes choices": not (
            command.get("autocomplete") and command.get("choices")
        ),
    }
    faults = _broken(rules) + choice_faults(command.get("choices") or [])
    faults += [fault for each in options for fault in command_faults(each)]
    return [f"{command['name']}: {fault}" for fault in faults]


def tree_faults(commands: list[Json]) -> list[str]:
    menus = [each for each in commands if each.get("type", _SLASH) != _SLASH]
    rules = {
        "too many commands": len(commands) - len(menus) <= 100 and len(menus) <= 15,
        "a context menu's name needs 1 to 32 characters": _within(menus, "name", 1, 32),
        "a context menu has no options and no description": not any(
            each.get("options") or each.get("description") for each in menus
        ),
    }
    slash = (each for each in commands if each not in menus)
    return _broken(rules) + [fault for each in slash for fault in command_faults(each)]


def _layout(parts: list[Json]) -> dict[str, object]:
    def children(kind: int, key: str) -> list[list[Json]]:
        return [part[key] for part in parts if part["type"] == kind]

    return {
        "a row holds 1 to 5 buttons, or one menu": all(
            len(row) == 1 or (1 < len(row) <= 5 and all(each["type"] == _BUTTON for each in row))
            for row in children(_ROW, "components")
        ),
        "a section holds 1 to 3 texts": all(
            0 < len(texts) <= 3 for texts in children(_SECTION, "components")
        ),
        "a gallery holds 1 to 10 pictures": all(
            0 < len(items) <= 10 for items in children(_GALLERY, "items")
        ),
    }


def _controls(parts: list[Json]) -> dict[str, object]:
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    menus = [part for part in parts if "options" in part]
    values = [[option["value"] for option in menu["options"]] for menu in menus]
    options = [option for menu in menus for option in menu["options"]]
    return {
        "a custom_id is repeated": len(set(ids)) == len(ids),
        "a custom_id needs 1 to 100 characters": all(0 < len(each) <= 100 for each in ids),
        "a label is too long": _within(parts, "label", 0, 80),
        "a placeholder is too long": _within(parts, "placeholder", 0, 150),
        "a menu needs 1 to 25 distinct values": all(
            0 < len(set(v)) == len(v) <= 25 for v in values
        ),
        "a menu asks for more values than it has": all(
            menu.get("min_values", 1) <= menu.get("max_values", 1) <= len(menu["options"])
            for menu in menus
        ),
        "an option's label needs 1 to 100 characters": _within(options, "label", 1, 100),
        "an option's value needs 1 to 100 characters": _within(options, "value", 1, 100),
        "an option's description is too long": _within(options, "description", 0, 100),
    }


def _files(parts: list[Json], files: list[Json]) -> dict[str, object]:
    shown = [*parts, *(item for part in parts for item in part.get("items", []))]
    urls = [each[key]["url"] for each in shown for key in ("media", "file") if key in each]
    names = {url.removeprefix("attachment://") for url in urls if url.startswith("attachment://")}
    return {
        "too many files": len(files) <= 10,
        "a file is empty": all(file["size"] for file in files),
        "a file is too large": all(file["size"] <= 10 * _MEBIBYTE for file in files),
        "a file that is shown is not attached": names <= {file["filename"] for file in files},
        "two files have one name": len({file["filename"] for file in files}) == len(files),
        "a file's name is not plain": all(re.fullmatch(r"[\w.-]+", n, re.ASCII) for n in names),
        "alt text is too long": _within([*shown, *files], "description", 0, 1024),
    }


def _within(things: list[Json], key: str, least: int, most: int) -> bool:
    return all(least <= len(each.get(key) or "") <= most for each in things)


def _broken(rules: dict[str, object]) -> list[str]:
    return [complaint for complaint, holds in rules.items() if not holds]
