"""Homework: a different sheet for every student, drawn from a secret phrase."""
