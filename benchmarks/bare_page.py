"""The least that a page like ours could be: one slider, four cards and one chart."""

import plotly.graph_objects as go
import streamlit as st

st.title("Bare")
size = st.slider("Size", 1, 20, 3)
for place, column in enumerate(st.columns(4), 1):
    column.metric(f"Card {place}", size * place)
st.plotly_chart(go.Figure(go.Bar(x=list(range(16)), y=[(x * size) % 7 for x in range(16)])))
