"""Where work is done and kept: threads, processes, a cluster and saved batches."""
