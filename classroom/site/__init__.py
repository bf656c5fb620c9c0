"""Settings, routing and the processes that run the product."""
