"""The parts that pages are built from. Only this package and `pages` import Streamlit."""
