"""How games came out, and the standings that follow from that."""
