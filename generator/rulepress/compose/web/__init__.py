"""What the web edition needs beyond the printed page: its script, and the data that the script rolls from."""
