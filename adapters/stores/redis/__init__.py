"""Events in Redis: one server, a Sentinel service, a Cluster, or one that Tussle runs itself."""
