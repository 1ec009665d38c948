"""People who play in the studio: one who gives its orders directly, and one who points in a browser."""

import json
import os
import time
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from random import Random
from unittest.mock import patch

from ludograph.design.studio.news import News
from ludograph.design.studio.play.room import PlayRoom
from ludograph.design.studio.worker import Waiting

PATIENCE = 180  # seconds; an agent may have to be compiled
PERSON = ""
FIRST_FEW, NOW_AND_THEN = 2, 30  # of each kind of move, the first two are pointed at, and then each thirtieth


def compiling_for_ever(check):
    """A job for a worker, which must be able to import it."""
    yield Waiting("Compiling the rules")
    while True:
        check()
        time.sleep(0.02)


class Room:
    """The Play tab's server, with no page. It stands in for the studio's bench."""

    def __init__(self, game):
        self.games, self.path, self.kept = {"The game": game}, Path("game.toml").absolute(), None
        self.news, self._seen, self._parts = News(), 0, {}
        self.room = PlayRoom(self.news, self)
        self.order("games_changed")

    def keep(self):
        self.kept = json.loads(json.dumps(self.room.kept()))

    def order(self, order, /, **given):
        with self.news.lock:
            return getattr(self.room, order)(**given)

    def act(self, order, /, **given):
        return self.order(order, moment=self.shown["moment"], **given)

    @property
    def parts(self):
        with self.news.lock:
            news = json.loads(self.news.since(self._seen))
            self._seen, self._parts = news["version"], self._parts | news["parts"]
            return self._parts

    @property
    def shown(self):
        return self.parts["play"]

    @property
    def played(self):
        return self.room.table.played

    @property
    def moves(self):
        return [step.text for step in self.played.steps]

    def wait_until(self, condition):
        with self.news.lock:
            assert self.news.lock.wait_for(condition, PATIENCE)

    def start(self, *agents, **more):
        self.order("start", title="The game", seats=[("", agent) for agent in agents], **more)
        return self.run()

    def run(self):
        """Until a person is needed."""
        while (waits := self.shown["waits"]) in ("beat", "agent"):
            if waits == "beat":
                self.act("go_on", hurry=True)
            else:
                self.wait_until(lambda: self.shown["waits"] != "agent")
        return waits

    def move(self, text):
        self.act("move", text=text)
        return self.run()

    def play(self, times, seed=0):
        """So many throws, handovers and random moves, or fewer if the game stops."""
        random = Random(seed)
        for _ in range(times):
            if (waits := self.run()) == "choice":
                self.act("move", text=random.choice(self.shown["offer"]["moves"])["text"])
            elif waits in ("throw", "handover"):
                self.act("throw" if waits == "throw" else "ready")
        return self.run()


# The page keeps its board to itself, so this catches it as it is painted.
_CATCH_BOARD = """() => {
  const { show } = Board.prototype;
  Board.prototype.show = function (shown) {
    if (this.container.id === "play-board") window.playBoard = this;
    show.call(this, shown);
  };
}"""
_SET_PACE = """() => {
  Object.assign(byId("play-pace"), { value: "0" }).onchange();
  Object.assign(byId("play-forced"), { checked: false }).onchange();
}"""
_ONCE = f"""async (argument) => {{
  for (const began = Date.now(); Date.now() < began + {1000 * PATIENCE};) {{
    const found = (FUNCTION)(argument);
    if (found) return found;
    await new Promise((go) => setTimeout(go, 4));
  }}
  throw new Error("the game does not go on");
}}"""
_RESTING = """() => {
  const { waits } = byId("play").dataset;
  return document.body.ariaBusy === "false" && !["beat", "agent"].includes(waits) && waits;
}"""
_SHOWS = """(moment) => byId("play").dataset.moment === String(moment)"""
_NEXT_CLICK = """([share, wanted]) => {
  const waits = (RESTING)();
  if (!["throw", "choice"].includes(waits)) return waits && JSON.stringify({ waits });
  if (byId("play-help-title").textContent.startsWith("Why")) throw new Error("the last click was on nothing lit");
  const { places = [], edges = [] } = (!byId("play-board").hidden && window.playBoard.shown.marked) || {};
  const buttons = [...document.querySelectorAll("#play-table .offered, #play-choices button:not(.plain)")];
  const lit = [...places.map((place) => ({ place })), ...edges.map((edge) => ({ edge })), ...buttons];
  const fitting = lit.filter((each) => wanted.some((pattern) => (
    Object.entries(pattern).every(([key, value]) => String((each.dataset ?? each)[key]) === String(value)))));
  const among = fitting.length ? fitting : lit;
  const one = among[Math.floor(share * among.length)];
  if (!buttons.includes(one)) {
    byId("play-board").scrollIntoView({ block: "nearest" });
    return JSON.stringify({ kind: "place" in one ? "place" : "edge", ...window.playBoard.onScreen(one) });
  }
  one.scrollIntoView({ block: "center" });
  const { x, y, width, height } = one.getBoundingClientRect();
  return JSON.stringify({ kind: one.matches(".offered") ? "card" : "button", x: x + width / 2, y: y + height / 2 });
}""".replace("RESTING", _RESTING)


def _kind(move, offer):
    """Its action, the sorts of thing that are pointed at to make it, and whether there is a choice."""
    things = (offer["things"][number] for number in move["first"] + move["later"])
    sorts = {thing["label"] if thing.get("role") == "" else thing.get("role", thing["kind"]) for thing in things}
    return frozenset(sorts), len(offer["moves"]) > 1


def _patterns(move, offer):
    """By which the page's lit places, edges, cards and buttons are known to belong to it."""
    yield {"move": move["text"]}
    for number in move["first"] + move["later"]:
        yield {"thing": number}
        if (thing := offer["things"][number])["kind"] == "slot":
            yield {"place": f"{thing['place']}:{thing['layer']}"}
        elif thing["kind"] != "word":
            yield {key: thing[key] for key in ("place", "edge", "zone", "card") if key in thing}


class Player:
    """At a studio in a browser, with the fastest pace. `clicks` counts the kinds of thing that were pointed at."""

    def __init__(self, desk):
        self.desk, self.page, self.clicks, self._random = desk, desk.page, Counter(), Random(1)
        self.page.evaluate(_SET_PACE)
        self.page.emulate_media(reduced_motion="reduce")
        self._sit_down()

    @property
    def played(self):
        return self.desk.bench.rooms["play"].table.played

    @property
    def moves(self):
        return [step.text for step in self.played.steps]

    def reload(self):
        self.page.reload()
        self._sit_down()

    def _sit_down(self):
        self.page.evaluate(_CATCH_BOARD)
        self.desk.settled()
        self.desk.tab("Play")

    def seat(self, *agents, names=()):
        self.page.wait_for_selector(".play-chair")
        if self.page.locator(".play-chair").count() != len(agents):
            self.desk.press(str(len(agents)))
        for seat, agent in enumerate(agents, 1):
            self.page.get_by_label(f"Seat {seat} is played by").select_option(agent)
        for seat, name in enumerate(names, 1):
            self.page.get_by_label(f"Name of seat {seat}").fill(name)

    def start(self, *agents, names=()):
        self.seat(*agents, names=names)
        return self.press("Start")

    def rest(self):
        """What the game waits for, once that is a person."""
        return self._once(_RESTING)

    def press(self, label):
        self.page.locator("#play").get_by_role("button", name=label, exact=True).click()
        return self.rest()

    def key(self, key):
        self.page.keyboard.press(key)
        return self.rest()

    def spot(self, **thing):
        found = self.page.evaluate("(thing) => window.playBoard.onScreen(thing)", thing)
        return found["x"], found["y"]

    def point(self, **thing):
        self.page.mouse.click(*self.spot(**thing))
        return self.rest()

    def lit(self):
        marked = self.page.evaluate("window.playBoard.shown.marked")
        return {*marked["places"], *marked["edges"]}

    def text(self, part):
        return self.page.inner_text(f"#play-{part}")

    def buttons(self):
        return self.page.locator("#play-choices button").all_inner_texts()

    def play(self, clicks=5_000):
        """Point at random at what is lit, until the game stops or the clicks are used up."""
        for _ in range(clicks):
            if not self._click([]):
                break
        return self.rest()

    def play_to_the_end(self, replies):
        """Repeats of a kind of move go straight to the server, whose news joins `replies`. With FUZZ, none do."""
        if "FUZZ" in os.environ:
            return self.play()
        made = Counter()
        while self.rest() in ("throw", "choice"):
            with self._unwatched():
                shown, move = self._make_repeats(made, replies)
            self._once(_SHOWS, shown["moment"])
            offer, wanted = shown["offer"], [*_patterns(move, shown["offer"])] if move else []
            most = self.clicks.total() + 100
            while len(self.moves) == shown["steps"] and self._click(wanted):
                self.rest()
                assert self.clicks.total() < most, "clicks make no move"
            if offer:  # the clicks may have led to another move
                move = next(each for each in offer["moves"] if each["text"] == self.moves[shown["steps"]])
            made[move and _kind(move, offer)] += 1
        return self.rest()

    def _make_repeats(self, made, replies):
        """It gives what is shown when the page is needed again, and the move to point at. A throw's kind is None."""
        news, room = self.desk.bench.news, self.desk.bench.rooms["play"]
        seen, parts = 0, {}
        while True:
            replies.append(news.since(seen))
            seen, parts = news.version, parts | json.loads(replies[-1])["parts"]
            shown = parts["play"]
            waits, moment, offer = shown["waits"], shown["moment"], shown["offer"]
            if waits == "beat":
                room.go_on(moment, hurry=True)
            elif waits == "agent":
                assert news.lock.wait(PATIENCE)
            elif waits in ("throw", "choice"):
                moves = [(move, _kind(move, offer)) for move in offer["moves"]] if offer else [(None, None)]
                move, kind = self._random.choice([each for each in moves if made[each[1]] < FIRST_FEW] or moves)
                is_last = move and self.played.position.play(self.played.move_called(move["text"])).over
                if made[kind] < FIRST_FEW or made[kind] % NOW_AND_THEN == 0 or is_last:
                    return shown, move
                made[kind] += 1
                room.move(moment, move["text"]) if move else room.throw(moment)
            else:
                return shown, None

    @contextmanager
    def _unwatched(self):
        """The page's requests for news are held up meanwhile, even while an agent thinks."""
        bench, done = self.desk.bench, []
        with bench.news.lock, patch.object(bench, "wait_for_news", lambda *_: bench.news.lock.wait_for(lambda: done)):
            try:
                yield
            finally:
                done.append(True)
                bench.news.lock.notify_all()

    def _click(self, wanted):
        """On something lit, and wanted if any is. It says whether the game waited for that."""
        if "waits" in (lit := json.loads(self._once(_NEXT_CLICK, [self._random.random(), wanted]))):
            return False
        self.clicks[lit["kind"]] += 1
        self.page.mouse.click(lit["x"], lit["y"])
        return True

    def _once(self, function, argument=None):
        """What it gives, as soon as that is anything."""
        return self.page.evaluate(_ONCE.replace("FUNCTION", function), argument)
