"""The process: settings, workers, logs and the network."""
