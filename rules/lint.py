"""What a game says that is most likely a slip. None of it keeps the game from being played."""

from ludograph.rules.game import Game
from ludograph.rules.map import lint as maps
from ludograph.rules.map.game import MapGame
from ludograph.rules.track import lint as tracks
from ludograph.rules.track.game import as_track


def lint(game: Game) -> list[str]:
    return maps.lint(game) if isinstance(game, MapGame) else tracks.lint(as_track(game))
