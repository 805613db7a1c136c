"""The installed command, which answers `health` without loading the bot."""

import sys


def main() -> None:
    if sys.argv[1:] == ["health"]:
        from cli.health import report

        sys.exit(report())
    import bot

    bot.main()


if __name__ == "__main__":
    main()
