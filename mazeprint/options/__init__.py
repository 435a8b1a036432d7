"""Every option, defined and checked once for the command line, book files, HTTP and Python."""
