"""The mathematics. Start with `backprop.py`. What makes it fast is set apart, in `machine/`."""
