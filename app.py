"""The app's entry point: streamlit run app.py. Streamlit draws the pages, and our own routes carry the work."""

# ruff: noqa: E402
from pages.live import allocator

allocator.use_one_heap()  # before all other imports

import streamlit as st
from starlette.middleware import Middleware

from pages.classroom import lecturer
from pages.classroom import routes as classroom
from pages.lectures import handout_route, notes_route, picture_route, player
from pages.shell import assets, browser_storage, downloads, first_paint, live_view, navigation, server, upload

prefix = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")
modules = live_view, player, picture_route, notes_route, handout_route, browser_storage, upload, downloads, lecturer
endpoints = [module.ENDPOINT for module in modules]

app = st.App(
    navigation.main,
    routes=[assets.route(prefix), *classroom.routes(prefix), *(endpoint.route(prefix) for endpoint in endpoints)],
    middleware=[Middleware(each, prefix=prefix) for each in (assets.Compressed, first_paint.HiddenUntilStyled)],
    lifespan=server.lifespan,
)
