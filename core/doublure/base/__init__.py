"""What any part needs: errors, files, logs and safe reading. Nothing here knows a class of value."""
