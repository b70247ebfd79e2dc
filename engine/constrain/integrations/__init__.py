"""Our masks in other people's loops, and our jobs on their clusters."""
