"""The web page and the HTTP API. It keeps no state between requests."""
