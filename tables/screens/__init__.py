"""From a view of a table to the regions of a page. Nothing here reads the database."""
