"""The what-if tabs, which work for any calculator."""
