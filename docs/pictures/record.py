"""Takes the README's pictures from the running app: python -m docs.pictures.record"""

from __future__ import annotations

import io
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from tests.browser.driving import board_position, launch, serving, settle

FOLDER = Path(__file__).parent


def tour(page: Page) -> Iterator[int]:
    """Uses the app, pausing for each picture with the milliseconds to show it."""
    page.get_by_label("Data", exact=True).select_option("blank")
    settle(page)
    page.get_by_role("button", name="Spray").click()
    arc = [(0.12, 0.45), (0.18, 0.65), (0.3, 0.77), (0.45, 0.77), (0.57, 0.65), (0.62, 0.45)]
    for name, path in (("A", arc), ("B", [(1 - across, 1 - up) for across, up in arc])):
        page.get_by_role("button", name=f"Class {name}").click()
        page.mouse.move(*board_position(page, *path[0]))
        for place in path[1:]:
            page.mouse.down()
            page.mouse.move(*board_position(page, *place), steps=4)
            page.wait_for_timeout(450)
            page.mouse.up()
            yield 220
    page.mouse.move(0, 0)
    for algorithm, label, stops in (
        ("tree", "Max depth", range(1, 6)),
        ("svm", "C", range(3, 22, 3)),
        ("network", "Epoch", [0, 4, 10, 18, 24, 28, 32, 36, 42, 50, 62]),
    ):
        page.get_by_label("Algorithm").select_option(algorithm)
        for stop in stops:
            page.get_by_role("slider", name=label, exact=True).fill(str(stop))
            yield 1300 if stop == stops[-1] else 2400 // len(stops)


def main() -> None:
    with TemporaryDirectory() as folder, serving(Path(folder) / "log") as (address, _), sync_playwright() as playwright:
        page = launch(playwright).new_page(viewport={"width": 1366, "height": 768})
        page.goto(address)
        settle(page)
        page.screenshot(path=FOLDER / "playground.png")
        pictures, times = [], []
        for time in tour(page):
            settle(page)
            picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
            pictures.append(
                picture.resize((1024, 576), Image.Resampling.LANCZOS).quantize(128, Image.Quantize.FASTOCTREE)
            )
            times.append(time)
        pictures[0].save(FOLDER / "tour.gif", save_all=True, append_images=pictures[1:], duration=times, loop=0)


if __name__ == "__main__":
    main()
