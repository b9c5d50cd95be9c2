"""The values that this feature's parts share."""
