"""The site as the public has it: PostgreSQL, Redis, several processes and a proxy."""
