"""What to make, what can be kept from last time, the workers, and safe writing."""
