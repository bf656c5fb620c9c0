"""Real processes on loopback, for the benchmarks and for the tests that need them."""
