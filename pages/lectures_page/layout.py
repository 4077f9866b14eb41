from pages.lectures_page import address, player
from pages.shell import session
from pages.slides import library


def actions() -> None:
    pass


def show() -> None:
    key = address.chosen_lecture()
    address.say_if_unknown(key)
    showing = player.showing_of(key, library.available(session.scene().workspace)[key])
    player.show(key, showing, False)
