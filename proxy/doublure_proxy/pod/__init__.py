"""What only a session's pod needs: its fences, the proof of them, and the files that its containers share."""
