"""The one way to run a notebook and collect its answers, isolated or not."""
