"""Exam-style problems, each made from its kind and a seed."""
