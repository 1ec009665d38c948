"""Make the pictures of the manual, beside this file. Run it from the root of the repository."""

import io
import os
import shutil
import tempfile
from contextlib import chdir
from pathlib import Path

import pypdfium2
from matplotlib.figure import Figure
from PIL import Image
from playwright.sync_api import Page, sync_playwright

import ludograph as lg
from ludograph.design.studio.running import running

DOCS = Path(__file__).resolve().parent


def save(png: bytes, name: str) -> None:
    """With a palette, a picture is much smaller."""
    image = Image.open(io.BytesIO(png)).convert("RGB")
    image.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1).save(DOCS / name, optimize=True)


def down_to_the_board(page: Page) -> bytes:
    box = page.locator("main").bounding_box()
    return page.screenshot(clip={"x": 0, "y": 0, "width": 1200, "height": box["y"] + box["height"] + 12})


def pages(folder: Path) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1200, "height": 1400}, offline=True)

        found = lg.compare("chutes-and-ladders", edits=["delete slide 87 24"])
        page.goto(lg.view(found, folder / "chutes.html").as_uri())
        page.evaluate("pick({ place: '24' })")
        save(down_to_the_board(page), "chutes.png")

        found = lg.compare("shangri-la", variants=["contract"], games=2000, method="simulation")
        page.goto(lg.view(found, folder / "shangri-la.html").as_uri())
        page.fill("#move", "58")
        page.locator("#move").blur()
        save(down_to_the_board(page), "shangri-la.png")

        found = lg.balance(Path("examples") / "towpath.toml", agents="keeper", games=2000)
        page.goto(lg.view(found, folder / "balance.html").as_uri())
        page.set_viewport_size({"width": 1200, "height": 2000})
        save(down_to_the_board(page), "balance.png")


def studio(examples: Path) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1366, "height": 720})
        page.set_default_timeout(300_000)

        def tab(name: str) -> None:
            page.get_by_role("tab", name=name, exact=True).click()

        def pick(place: str) -> None:
            page.wait_for_selector("body[aria-busy=false]")
            page.wait_for_timeout(500)
            spot = page.evaluate("(place) => byId('variant-board').side.board.onScreen({ place })", place)
            page.mouse.click(spot["x"], spot["y"])
            page.mouse.move(0, 0)

        def shoot(name: str) -> None:
            page.wait_for_timeout(1500)
            save(page.screenshot(), name)
            page.goto("about:blank")

        with running(shutil.copy(examples / "towpath.toml", ".")) as (_, address):
            page.goto(address)
            tab("Make")
            pick("14")
            page.locator("#balance button").first.wait_for()
            shoot("studio.png")

        with running("chutes-and-ladders", ["delete slide 87 24", "add slide 33 66"]) as (_, address):
            page.goto(address)
            pick("45")
            shoot("studio-compare.png")

        with running("ticket-to-ride") as (_, address):
            page.goto(address)
            tab("Play")
            page.get_by_role("button", name="Start", exact=True).click()
            page.get_by_role("button", name="Pass", exact=True).click()
            page.wait_for_selector("#play[data-waits=choice]")
            page.wait_for_timeout(15_000)
            shoot("playing.png")


def kit(folder: Path) -> None:
    """The first page of four of its parts, side by side."""
    pages = pypdfium2.PdfDocument(lg.print_kit(Path("examples") / "towpath.toml", folder / "kit.pdf", games=2000))
    feet = [page.get_textpage().get_text_range().splitlines()[-1] for page in pages]
    parts = ("Rules", "Board", "Cards", "Tokens")
    shown = [
        pages[next(at for at, foot in enumerate(feet) if part in foot)].render(scale=0.8).to_pil() for part in parts
    ]
    width, height = (length + 8 for length in shown[0].size)
    sheet = Image.new("RGB", (width * len(shown) + 8, height + 8), "#d8dbe2")
    for at, page in enumerate(shown):
        sheet.paste(page, (8 + at * width, 8))
    png = io.BytesIO()
    sheet.save(png, "png")
    save(png.getvalue(), "kit.png")


def figures() -> None:
    sheet = Figure((13, 10), layout="constrained")
    (first, second), (third, fourth) = sheet.subplots(2, 2, height_ratios=(4, 3))
    lg.plot("chutes-and-ladders", "matrix", ax=first)
    lg.plot(lg.ablate("chutes-and-ladders", each="slide"), ax=second)
    lg.plot(lg.sweep("chutes-and-ladders", "players=1:4"), "lengths", ax=third)
    lg.plot("monopoly", "payback", ax=fourth)
    png = io.BytesIO()
    sheet.savefig(png, dpi=95, bbox_inches="tight")
    save(png.getvalue(), "figures.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        pages(Path(temporary))
        kit(Path(temporary))
        os.environ["LUDOGRAPH_STATE"] = temporary  # so that no unsaved work of yours is opened
        with chdir(temporary):
            studio(DOCS.parent / "examples")
    figures()
