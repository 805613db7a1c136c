"""Each release's commands. More may be added, but what could be typed then can be typed now."""

from discord import AppCommandOptionType as Kind

from tests.sim import answer, text

ON_A_USER = "Challenge to Jaipur"
OPENERS = ("jaipur challenge", "jaipur practice", "jaipur daily", "jodhpur race", ON_A_USER)
TYPED = {
    "good": "leather",
    "take": "2 silver",
    "give": "diamond, gold",
    "card": "queen",
    "route": "forward",
    "name": "Toofan",
    "starts": "2h",
    "bank": "10 days",
    "tournament": "Winter Cup",
}


def leaves(tree):
    """Each command that can be run, by its full name, with its options by theirs."""
    found = {}
    for root in tree:
        options = root.get("options", [])
        inner = [each for each in options if each["type"] == Kind.subcommand.value]
        for name, leaf in [(f"{root['name']} {c['name']}", c) for c in inner] or [
            (root["name"], root)
        ]:
            found[name] = {each["name"]: each for each in leaf.get("options", [])}
    return found


def choices(option):
    return [choice["value"] for choice in option.get("choices", [])]


async def test_every_command_option_and_choice_is_still_registered(release, env):
    tree = list(env.backend.commands[None].values())
    roots, today = {root["name"]: root for root in tree}, leaves(tree)
    for was in release.frozen("commands"):
        now = roots[was["name"]]
        assert set(now.get("contexts") or ()) >= set(was["contexts"]), was["name"]
        assert str(now["default_member_permissions"]) == str(was["default_member_permissions"])
    for command, options in leaves(release.frozen("commands")).items():
        for name, now in today[command].items():
            assert not now["required"] or options[name]["required"], (command, name)
        for name, was in options.items():
            now = today[command][name]
            assert now["type"] == was["type"], (command, name)
            assert now.get("autocomplete") or not was.get("autocomplete"), (command, name)
            if choices(now):
                assert set(choices(now)) >= set(choices(was)) != set(), (command, name)
            for least, most in (("min_value", "max_value"), ("min_length", "max_length")):
                assert least not in now or now[least] <= was[least], (command, name)
                assert most not in now or now[most] >= was[most], (command, name)


def uses(options, samples):
    """A few sets of values that between them hold every option and every choice."""
    values = {name: choices(option) or samples[name] for name, option in options.items()}
    for n in range(max(map(len, values.values()), default=1)):
        yield {name: each[n % len(each)] for name, each in values.items()}


async def test_every_command_option_and_choice_is_still_answered(release, upgraded):
    names, people = upgraded.names, upgraded.people
    samples = {name: [value] for name, value in TYPED.items()} | {
        "opponent": [people["Zed"]],
        "player": [people["Bob"]],
        "count": [1],
        "computers": [0, 3],
        "rounds": [3],
        "specials": [True, False],
        "rated": [True, False],
        "void": [names["won"]],
    }
    for command, options in leaves(release.frozen("commands")).items():
        player, role = ("Alice", "last flip") if "jodhpur" in command else ("Dev", "practice")
        if command in ("replay", "jaipur review"):
            player, role = "Bob", "resigned"
        player = people["Admin" if command.startswith(("server", "tournament")) else player]
        for values in uses(options, samples | {"match": [names[role]]}):
            before = len(upgraded.sql("SELECT id FROM matches"))
            if command == ON_A_USER:
                result = await player.context_menu(upgraded.channel, command, people["Bob"])
            else:
                result = await player.slash(upgraded.channel, command, **values)
            shown = answer(result)
            assert text(shown), command
            opened = len(upgraded.sql("SELECT id FROM matches")) - before
            assert opened == (command in OPENERS), (command, values, text(shown))
