"""Each command once, for the command line, the server and Python."""
