"""The lessons: one file for each tab, in a folder for each page. contents.py lists them. No Streamlit."""
