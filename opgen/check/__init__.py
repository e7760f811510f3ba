"""What `opgen check` does beyond compiling: it runs the examples and looks for failing inputs."""
