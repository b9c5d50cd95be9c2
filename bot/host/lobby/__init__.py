"""Gathering a table: opening a lobby, taking seats, invitations, and the start."""
