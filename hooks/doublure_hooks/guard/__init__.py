"""Decides whether a tool call may run. It gives the early, clear answer; in a pod, the network is the boundary."""
