"""What the load benchmarks share: servers pinned to one core, and light racers on another. Linux only."""
