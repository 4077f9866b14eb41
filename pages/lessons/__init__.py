"""What each lesson tab computes: one package a page, free of Streamlit."""
