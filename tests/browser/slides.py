"""Going through a lecture with PageDown, and saying what is wrong with each step.

    python -m tests.browser.slides 1 pictures            every step of lecture 1 at each size, with screenshots
    python -m tests.browser.slides 1 pictures 7 9 1366   slides 7 to 9, at one width

Run it after editing a lecture in data/lectures/, and look at the screenshots.
"""

import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.driving import launch, serving, settle

SIZES = {  # by width: the height, and the smallest words and labels in pixels
    1366: (768, {"words": 22, "labels": 16}),
    1024: (768, {"words": 18, "labels": 13.5}),
    1920: (1080, {"words": 30, "labels": 22}),
}
_FAULTS = Path(__file__).with_suffix(".js").read_text("utf-8").replace("export default ", "")
_PLACE = """() => {
    const { slide, step, slides, steps } = document.querySelector('[data-testid=slide]').dataset;
    return [slide, step, slides, steps].map(Number);
}"""


def steps(page):
    """Yields (slide, step) on each step, from the one on show to the last, with the page at rest."""
    while True:
        settle(page)
        slide, step, slides, of_slide = place = page.evaluate(_PLACE)
        yield slide, step
        if (slide, step) == (slides, of_slide):
            return
        page.keyboard.press("PageDown")
        page.wait_for_function(f"String(({_PLACE})()) !== String({place})")


def faults(page):
    return page.evaluate(f"(least) => {{ {_FAULTS}; return faults(least); }}", SIZES[page.viewport_size["width"]][1])


def main(lecture, folder, first=1, last=1000, *widths):
    Path(folder).mkdir(parents=True, exist_ok=True)
    with sync_playwright() as playwright, serving(Path(folder) / "server.log") as (address, _):
        browser = launch(playwright)
        for width in map(int, widths or SIZES):
            page = browser.new_page(viewport={"width": width, "height": SIZES[width][0]})
            page.on("pageerror", lambda error: print(error.stack))
            page.add_init_script("Object.defineProperty(document, 'hidden', { value: true })")  # no frames ahead
            page.goto(f"{address}/lectures?lecture={lecture}&slide={first}")
            for slide, step in steps(page):
                if slide > int(last):
                    break
                page.screenshot(path=Path(folder) / f"{width}-{slide:02}-{step}.png")
                if found := faults(page):
                    print(f"{width} px, slide {slide}, step {step}:", *found[:5], f"({len(found)} in all)")
            page.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
