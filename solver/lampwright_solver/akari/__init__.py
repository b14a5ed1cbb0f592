"""Akari, also called Light Up: place bulbs until every white square is lit."""
