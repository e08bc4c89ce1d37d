"""The laptop edition: waitress, the key, network addresses and the QR code."""
