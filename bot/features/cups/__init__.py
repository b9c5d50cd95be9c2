"""Cups: competitions over several tables, which all have the same dice."""
