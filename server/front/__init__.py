"""What stands between granian and Flask: it does the waiting, so that Flask is handed only real work."""
