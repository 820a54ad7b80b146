"""The end of the night, installing, and previews of links."""
