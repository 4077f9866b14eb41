"""The app's entry point: streamlit run app.py."""

import streamlit as st

from pages.shell.navigation import main

app = st.App(main)
