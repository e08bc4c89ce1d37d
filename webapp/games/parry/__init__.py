"""Poker Parry."""
