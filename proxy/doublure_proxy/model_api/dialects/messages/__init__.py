"""Anthropic's Messages API: its own, and on Bedrock, Mantle, Vertex and Foundry."""
