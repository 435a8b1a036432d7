"""Reads the files that users bring: tables, class lists, settings, pictures and PDFs."""
