"""What generated tests run on. It is copied beside them as the package `opinfer_testing`."""
