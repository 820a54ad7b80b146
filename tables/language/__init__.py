"""What depends on the reader's language, apart from the sentences themselves."""
