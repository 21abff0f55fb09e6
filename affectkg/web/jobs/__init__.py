"""Work that a form begins, and that goes on in a process of its own."""
