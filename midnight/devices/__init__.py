"""The pages for using one player on several devices."""
