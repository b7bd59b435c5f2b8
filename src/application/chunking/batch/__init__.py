"""The parts of a batch: its jobs, running them, and its account of earlier inputs."""
