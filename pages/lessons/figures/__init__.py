"""Tabs that only slides show: each has one large figure and one idea."""
