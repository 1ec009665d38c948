"""People who play in the studio: one who gives its orders directly, and one who points in a browser."""

import json
import time
from collections import Counter
from pathlib import Path
from random import Random

from ludograph.design.studio.news import News
from ludograph.design.studio.play.room import PlayRoom
from ludograph.design.studio.worker import Waiting

PATIENCE = 180  # seconds; an agent may have to be compiled
PERSON = ""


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
        self.news = News()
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
            return json.loads(self.news.since(0))["parts"]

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
_NEXT_CLICK = """(share) => {
  const waits = (RESTING)();
  if (!["throw", "choice"].includes(waits)) return waits && JSON.stringify({ waits });
  if (byId("play-help-title").textContent.startsWith("Why")) throw new Error("the last click was on nothing lit");
  const { places = [], edges = [] } = (!byId("play-board").hidden && window.playBoard.shown.marked) || {};
  const buttons = [...document.querySelectorAll("#play-table .offered, #play-choices button:not(.plain)")];
  const lit = [...places.map((place) => ({ place })), ...edges.map((edge) => ({ edge })), ...buttons];
  const one = lit[Math.floor(share * lit.length)];
  if (!buttons.includes(one)) {
    byId("play-board").scrollIntoView({ block: "nearest" });
    return JSON.stringify({ kind: "place" in one ? "place" : "edge", ...window.playBoard.onScreen(one) });
  }
  one.scrollIntoView({ block: "center" });
  const { x, y, width, height } = one.getBoundingClientRect();
  return JSON.stringify({ kind: one.matches(".offered") ? "card" : "button", x: x + width / 2, y: y + height / 2 });
}""".replace("RESTING", _RESTING)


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
            if "waits" in (lit := json.loads(self._once(_NEXT_CLICK, self._random.random()))):
                break
            self.clicks[lit["kind"]] += 1
            self.page.mouse.click(lit["x"], lit["y"])
        return self.rest()

    def _once(self, function, argument=None):
        """What it gives, as soon as that is anything."""
        return self.page.evaluate(_ONCE.replace("FUNCTION", function), argument)
