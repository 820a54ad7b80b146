"""Who a browser is, what it is called, and what it may ask for."""
