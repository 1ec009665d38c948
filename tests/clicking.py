"""Clicking on the board of a report."""


def spot(page, square, right=0.0, down=0.0):
    """Where a point of a tile is on the canvas."""
    script = """([place, right, down]) => {
        const { x, y, radius } = (view.onScreen ? view : board).onScreen({ place });
        const { left, top } = byId("board").getBoundingClientRect();
        return { x: x - left + 2 * right * radius, y: y - top + 2 * down * radius };
    }"""
    return page.evaluate(script, [str(square), right, down])


def details(page, square):
    page.click("#board", position=spot(page, square))
    return page.inner_text("#details")
