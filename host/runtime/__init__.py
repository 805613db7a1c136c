"""What runs the host, whatever is played: tasks, timers, play time and the thinking processes."""
