"""The live view: its stage, its conversation with the browser, and the limits on the server's work. No Streamlit."""
