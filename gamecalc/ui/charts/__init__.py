"""Plotly figures. Each page draws one, since every chart costs the browser dearly."""
