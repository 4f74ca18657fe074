"""The page. `page.py` is its outline."""
