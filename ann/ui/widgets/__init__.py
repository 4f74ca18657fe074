"""Streamlit's widgets, tied to the viewer."""
