"""The parts of the Lab that are Streamlit's own widgets: opening and saving files. Its steps are in lessons/lab."""
