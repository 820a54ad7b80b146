"""How tables are kept in the database: the codec, the store and table time."""
