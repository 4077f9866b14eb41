"""Lectures: what a slide is, its file, and the player's conversation with the browser. No Streamlit."""
