"""Bots and advice. They take views, so they cannot peek."""
