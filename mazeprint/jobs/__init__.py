"""The jobs that the public functions do, from checked options to a document."""
