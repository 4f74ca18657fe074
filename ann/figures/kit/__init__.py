"""What every picture is made of: colours, scales, axes, canvas marks and Plotly parts."""
