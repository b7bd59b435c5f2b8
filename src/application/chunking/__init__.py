"""From an input to chunks, in memory or stored."""
