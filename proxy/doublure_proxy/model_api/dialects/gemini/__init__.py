"""Gemini's `generateContent`: its own API, and on Vertex."""
