"""What one browser tab has open: a run, a moment in it, and a way of looking. No Streamlit."""
