"""The browser client. It has no Python: this is a package so that its files are installed, and can be found."""
