"""Each pass turns a program into one that gives the same results."""
