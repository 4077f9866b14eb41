"""What the lesson pages have in common: the form of a tab, the table of contents, and the glossary. No Streamlit."""
