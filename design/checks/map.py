"""The shape of a map, and rules that random play shows to be amiss."""

from ludograph.analysis.play.random_games import play_random_games
from ludograph.boards.structure import structure
from ludograph.boards.support.errors import called
from ludograph.design.answers.check import Check
from ludograph.design.checks.play import games_of, moves_listed_twice, play_warnings
from ludograph.design.checks.shape import sentences
from ludograph.rules.engine.words import pawns, pieces
from ludograph.rules.map.game import MapGame
from ludograph.rules.map.lint import lint


def look_over(game: MapGame) -> Check:
    shape, atlas, file = structure(game.board), game.atlas, game.file
    alone = [name for name, degree in shape.degrees.items() if not degree and atlas.ends]
    played, warnings = play_random_games(game), []
    if alone:
        warnings.append(f"No bridge leads to or from {called('site', alone)}.")
    elif shape.parts > 1 and atlas.ends:
        warnings.append(f"The map is in {shape.parts:,} separate parts.")
    elif shape.one_way_parts > shape.parts and not game.rulebook.routines.uses(pieces.move, pawns.jump):
        warnings.append("One-way bridges leave some sites that cannot be reached from others.")
    warnings += lint(game)
    warnings += moves_listed_twice(game)
    parts = {"site": len(atlas.sites), "bridge": len(atlas.ends), "layer": atlas.layers if atlas.layers > 1 else 0}
    return Check(
        game=game,
        parts=parts | {"deck": len(file.decks), "action": len(file.actions), "ending": len(file.endings)},
        all_clear=f"In {games_of(played)}, every action came up and play came to an end.",
        remarks=tuple(sentences(shape)) if atlas.sites else (),
        structure=shape.to_dict(),
        unreachable=tuple(alone),
        warnings=(*warnings, *play_warnings(played)),
    )
