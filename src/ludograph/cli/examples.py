"""The examples on each command's help page. A game in them is my-race.toml, as `ludograph new my-race` writes it."""

EXAMPLES = {
    "games": ["games", "games --csv games.csv"],
    "new": ["new my-race", "new my-copy --from my-race.toml@gentle"],
    "check": ["check my-race.toml", 'check my-race.toml --edit "delete track 20 21"'],
    "analyze": ["analyze my-race.toml --players 3", "analyze my-race.toml@gentle --report gentle.html"],
    "simulate": ["simulate my-race.toml --games 10000 --seed 1", "simulate my-race.toml --precision 0.1"],
    "balance": ["balance my-race.toml --players 3", "balance my-race.toml --report balance.html"],
    "compare": [
        'compare my-race.toml --edit "delete slide 27 8"',
        "compare my-race.toml --set roll=d8 --variant gentle",
    ],
    "ablate": ["ablate my-race.toml", "ablate my-race.toml --each slide --pairs"],
    "sweep": ["sweep my-race.toml roll=d4,d6,d8", "sweep my-race.toml players=2:4 finish=exact,pass"],
    "suggest": ["suggest my-race.toml --add slide --minimize length.mean --top 3"],
    "tune": [
        "tune my-race.toml --target length.mean=10 --max-edits 1 -o best.toml",
        "tune my-race.toml --minimize length.mean --vary roll=d4,d6,d8",
    ],
    "study": ["study", "study my-study.toml -o results"],
    "deduce": ["deduce my-log.toml", "deduce my-log.toml --after 2"],
    "view": ["view my-race.toml -o board.html", "view my-race.toml --figure lengths -o lengths.png"],
    "print": ["print my-race.toml -o kit.pdf", "print my-race.toml --players 4 --paper letter -o kit.pdf"],
    "studio": ["studio", "studio my-race.toml"],
    "import": ["import my-board.csv -o my-game.toml", "import my-cards.csv --into my-game.toml"],
    "export": ["export my-race.toml -o board.graphml", "export my-race.toml@gentle -o gentle.toml"],
}
