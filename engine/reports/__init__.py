"""Plots, pictures, pages and result files."""
