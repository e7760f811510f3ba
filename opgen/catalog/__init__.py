"""Finds the ops of a spec folder and gets their functions ready, compiling only what is used."""
