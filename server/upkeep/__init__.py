"""What a running server does now and then, unasked: backups, and deleting what has expired."""
