"""The store, in SQLite. All of the server's SQL is here."""
