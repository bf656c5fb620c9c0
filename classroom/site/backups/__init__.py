"""Backups that carry a school between releases, and between SQLite and PostgreSQL."""
