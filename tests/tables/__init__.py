"""Players, tables and their forms, as a browser meets them."""
