"""All the SQL: the store and its numbered migrations."""
