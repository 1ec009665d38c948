"""A command's help page: what it does, examples, and its options under headings."""

from typing import Any

from typer.core import TyperCommand

from ludograph.cli.examples import EXAMPLES

_SHORT = 8  # so many options need no headings
_OWN = "Options"
_HEADINGS = {
    "The goal": ["--minimize", "--maximize", "--target"],
    "Edits to try": ["--add", "--move", "--delete", "--lock", "--max-slide", "--no-chains"],
    "Changes to the game": ["--edit", "--set", "--variant"],
    "Who plays": ["--players", "--agents", "--rotate"],
    "What to measure": ["--metric", "--after", "--fractions", "--skill"],
    "Where the answer goes": ["--json", "--csv", "--each-game", "--report", "--figure"],
    "Solving and simulating": [
        *("--method", "--games", "--precision", "--seed", "--max-rounds"),
        *("--memory", "--workers", "--cluster"),
    ],
}


class HelpPage(TyperCommand):
    """typer has headings only in its boxed style, which takes text in brackets for markup and wraps the examples."""

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return [*(each.metavar for each in self._parameters("argument")), "[OPTIONS]"]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        with formatter.section("Examples"):
            formatter.write("".join(f"  ludograph {line}\n" for line in EXAMPLES[str(self.name)]))
        sections = {"Arguments": [(each.metavar, each.help) for each in self._parameters("argument")]}
        for heading, rows in (sections | self._options(ctx)).items():
            if rows:
                with formatter.section(heading):
                    formatter.write_dl(rows)

    def _options(self, ctx: Any) -> dict[str, list[Any]]:
        """The command's own come first."""
        rows = {each.opts[0]: each.get_help_record(ctx) for each in self._parameters("option")}
        headings = _HEADINGS if len(rows) > _SHORT else {}
        shared = {heading: [rows.pop(flag) for flag in flags if flag in rows] for heading, flags in headings.items()}
        return {_OWN: list(rows.values())} | shared

    def _parameters(self, kind: str) -> list[Any]:
        return [each for each in self.params if each.param_type_name == kind]
