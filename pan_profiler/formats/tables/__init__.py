"""Users' tables: posts in, and answers out."""
