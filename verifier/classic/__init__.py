"""Could any deal have led to this classic Go Fish log?"""
