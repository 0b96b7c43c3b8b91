"""What a ninja can do, a file for each family. Their prices are in `figures.py`."""
